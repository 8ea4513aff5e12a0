package search

import (
	"testing"
	"time"
)

func TestPrepaidTimeShortensOnlyTheLimit(t *testing.T) {
	var timer timer
	timer.set(&Limits{Clock: &Clock{Remaining: 1000 * time.Hour}}, &Config{})
	limit := timer.limit
	timer.start = timer.start.Add(-2 * timer.target)
	timer.prepay()
	timer.arm()
	if timer.enough(1) {
		t.Error("the search gets no time")
	}
	if late := time.Duration(timer.deadline.Load()) - limit; late > time.Minute {
		t.Errorf("the deadline is %v late", late)
	}
}
