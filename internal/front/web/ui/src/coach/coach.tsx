import { Target } from "lucide";
import { useMemo, useState } from "preact/hooks";
import type { Cost, Tally } from "../api";
import { symbols } from "../board/layers";
import { capitalised, count } from "../game";
import { useStored } from "../hooks";
import type { Slip } from "../library/kept";
import { useQuery } from "../library/store";
import { ReviewStatus } from "../parts/banners";
import { Button, Problem, Switch } from "../parts/controls";
import { dueSlips } from "./cards";
import { Practice } from "./practice";
import { ownName, playersIn, summarise } from "./summary";

const sessionLength = 20;
const costsShown = 5;

const costTitles = {
  motifs: "Tactics that you allowed",
  missedMotifs: "Tactics that you missed",
  openings: "By opening",
  clock: "By the clock",
};

function Tallies({ rows }: { rows: Tally[] }) {
  return (
    <table class="figures">
      <thead>
        <tr>
          <td />
          <th>Moves</th>
          <th>Accuracy</th>
          {(["inaccuracy", "mistake", "blunder"] as const).map((kind) => (
            <th key={kind} class={kind} title={kind} aria-label={kind}>
              {symbols[kind]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, moves, accuracy, inaccuracies, mistakes, blunders }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{moves}</td>
            <td>{accuracy.toFixed(1)}%</td>
            <td>{inaccuracies}</td>
            <td>{mistakes}</td>
            <td>{blunders}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Costs({ title, costs }: { title: string; costs: Cost[] }) {
  const [worst] = costs;
  if (!worst) return null;
  return (
    <section class="sheet-card costs">
      <h2>{title}</h2>
      <ul>
        {costs.slice(0, costsShown).map(({ name, moves, loss }) => (
          <li key={name}>
            <span>{capitalised(name)}</span>
            <span class="hint">
              {count(moves, "move")}, {(loss / 100).toFixed(1)} points
            </span>
            <i style={{ width: `${(100 * loss) / (worst.loss || 1)}%` }} />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What a player's reviewed games add up to, and practice on their mistakes. */
export function Coach({ onGames }: { onGames: () => void }) {
  const { value, error } = useQuery((t) => Promise.all([t.all("digests"), t.all("cards")]));
  const [chosen, choose] = useStored("player", { name: "", own: true });
  const [session, setSession] = useState<Slip[]>();
  const digests = value?.[0];
  const players = useMemo(() => playersIn(digests ?? []), [digests]);
  const known = (name: string) => players.some(([other]) => other === name);
  const name = known(chosen.name) ? chosen.name : players[0]?.[0];
  const summary = useMemo(() => summarise(digests ?? [], name ?? "", chosen.own), [digests, name, chosen.own]);

  if (session) return <Practice slips={session} onLeave={() => setSession(undefined)} />;
  if (error) return <Problem text={error} />;
  if (!value) return null;
  if (!name) {
    return (
      <main class="page">
        <ReviewStatus />
        <section class="offer sheet-card">
          <h2>Learn from your own games</h2>
          <p>
            Review some games that name their players. Fram sums up where your points go, and sets you your mistakes.
          </p>
          <Button kind="primary" onClick={onGames}>
            Choose games
          </Button>
        </section>
      </main>
    );
  }

  const cards = new Map(value[1].map((card) => [card.id, card]));
  const due = dueSlips(summary.slips, cards);
  const own = [...new Set(summary.slips.flatMap(({ key }) => cards.get(key) ?? []))];
  const tries = own.reduce((sum, card) => sum + card.tries, 0);
  const solved = own.reduce((sum, card) => sum + card.solved, 0);
  return (
    <main class="page coach">
      <div class="toolbar">
        <select aria-label="Player" value={name} onChange={(e) => choose({ ...chosen, name: e.currentTarget.value })}>
          {players.map(([player, games]) => (
            <option key={player} value={player}>
              {player} ({games})
            </option>
          ))}
        </select>
        {name !== ownName && known(ownName) && (
          <Switch value={chosen.own} onChange={(own) => choose({ name, own })}>
            With the games played here
          </Switch>
        )}
      </div>
      <ReviewStatus />
      <section class="sheet-card practice">
        <div>
          <h2>{due.length ? `${count(due.length, "mistake")} to practise` : "Nothing to practise now"}</h2>
          <p class="hint">
            {tries ? `Your score: ${solved} of ${count(tries, "try", "tries")}.` : "Find the move that you missed."}
          </p>
        </div>
        <Button
          kind="primary"
          icon={Target}
          disabled={!due.length}
          onClick={() => setSession(due.slice(0, sessionLength))}
        >
          Practise
        </Button>
      </section>
      <section class="sheet-card">
        <h2>
          {count(summary.games, "game")}: {summary.wins} won, {summary.draws} drawn, {summary.losses} lost
        </h2>
        <Tallies rows={summary.rows} />
      </section>
      {Object.entries(costTitles).map(([kind, title]) => (
        <Costs key={kind} title={title} costs={summary.costs(kind)} />
      ))}
      <p class="hint">Points are the winning chances that those moves gave away; one is a whole game.</p>
    </main>
  );
}
