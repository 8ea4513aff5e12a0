import type { Explanation } from "../api";
import { capitalised } from "../game";
import { Switch } from "../parts/controls";

const pawns = (centipawns: number) =>
  `${centipawns > 0 ? "+" : centipawns < 0 ? "−" : ""}${(Math.abs(centipawns) / 100).toFixed(2)}`;

interface Props {
  explanation: Explanation;
  heat: boolean;
  setHeat: (on: boolean) => void;
}

export function Why({ explanation: { terms, meanings, classic, nnue, attacks }, heat, setHeat }: Props) {
  const shown = terms.filter(({ net }) => net !== 0).toSorted((a, b) => Math.abs(b.net) - Math.abs(a.net));
  const scale = Math.max(Math.abs(shown[0]?.net ?? 0), 25);
  const margins = attacks.white.map((white, i) => white - (attacks.black[i] ?? 0));
  return (
    <div class="why">
      <header>
        <Switch value={heat} onChange={setHeat}>
          Heat map
        </Switch>
        <span class="key white">White {margins.filter((n) => n > 0).length}</span>
        <span class="key black">Black {margins.filter((n) => n < 0).length}</span>
      </header>
      <dl>
        <div>
          <dt>Classic</dt>
          <dd>{pawns(classic)}</dd>
        </div>
        <div>
          <dt>Network</dt>
          <dd>{pawns(nnue)}</dd>
        </div>
      </dl>
      <table>
        <thead>
          <tr>
            <th>Classic term</th>
            <th>
              <span>Black</span>
              <span>White</span>
            </th>
            <th>Net</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ name, net }) => (
            <tr key={name}>
              <th>
                {capitalised(name)}
                <small>{meanings[name]}</small>
              </th>
              <td class="bar">
                <i class={net > 0 ? "white" : "black"} style={{ width: `${(50 * Math.abs(net)) / scale}%` }} />
              </td>
              <td>{pawns(net)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        The terms add up to the classic score, in which +1.00 is a lead that wins half the time. Neither score looks
        ahead, so neither sees a mate or the end of an exchange.
      </p>
    </div>
  );
}
