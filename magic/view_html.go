package magic

import (
	"html/template"
	"io"
)

// WriteHTML writes one page, which needs no other file, that shows all that WriteText can.
func (t *Table) WriteHTML(w io.Writer) error {
	v, err := t.view()
	if err != nil {
		return err
	}
	// The page works out the owners from the loads.
	v.Owners, v.Shared = nil, nil
	page := struct {
		*view
		Entries int
		Data    *view
	}{v, t.Entries, v}
	return template.Must(template.ParseFS(templates, "templates/view.html")).Execute(w, page)
}
