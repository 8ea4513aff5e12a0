#!/usr/bin/env bash
# Has a release write one small file of each stored format, and its own reading of each.
#
#   go build -o BINARIES/ ./cmd/... ./internal/release/testdata/evaluate
#   record.sh BINARIES NETWORK NEW_FOLDER
#
# NETWORK starts the training. Take an earlier release's network.nnue: all but four of its units are zero
# and stay so, which lets networks and checkpoints pack into a few kilobytes.
set -euo pipefail
PATH=$(realpath "$1"):$PATH
start=$(realpath "$2")
inputs=$(realpath "$(dirname "$0")/inputs")
mkdir "$3"
cd "$3"
mkdir games network checkpoint relations selfplay unfinished loop tables stores progress counts review reports

# kill_after -c|-l COUNT FILES [SIGNAL] stops the newest job once it has written COUNT bytes or lines.
# Without a signal it dies as in a crash.
kill_after() {
	until (($(cat $3 2>/dev/null | wc "$1") >= $2)); do sleep 0.01; done
	kill -"${4:-KILL}" $!
	wait $! || true
}

# train SAMPLES FENS NETWORK_FOLDER CHECKPOINT_FOLDER follows the recipe, and then resumes a copy for 512 samples more.
train() {
	local samples=$1 fens=$2 network=$3 checkpoint=$4
	fram-train net "${recipe[@]}" --samples "$samples" -o "$checkpoint/run.nnue"
	mv "$checkpoint/run.nnue" "$network/network.nnue"
	cp "$checkpoint/run.checkpoint" resumed.checkpoint
	fram-train net "${recipe[@]}" --samples $((samples + 512)) -o resumed.nnue >"$checkpoint/resumed.txt"
	evaluate "$network/network.nnue" <"$fens" >"$network/scores.txt"
	evaluate resumed.nnue <"$fens" >"$checkpoint/resumed-scores.txt"
	rm resumed.* "$checkpoint/run.svg"
}

play=(--nodes 300 --threads 1 --device cpu)

fram-train selfplay "${play[@]}" --network "$start" --games 6 -o standard
fram-train selfplay "${play[@]}" --network "$start" --games 2 --openings dfrc -o dfrc
cat standard/*.games.gz dfrc/*.games.gz >games/version2.games.gz
rm -r standard dfrc
fram-train inspect games/version2.games.gz --pgn games/version2.pgn
fram-train inspect games/version2.games.gz --json >games/version2.json

# No setting has its default, so a field that is lost makes the checkpoint one of another run.
recipe=(games/version2.games.gz --from "$start" --batch 64 --rate 0.002 --final-rate 0.001 --decay 0.02
	--result-weight 0.4 --look-ahead 3 --validation 0.25 --pool 64 --seed 7 --save-every 512 --threads 1 --device cpu)
train 2048 "$inputs/positions.fen" network checkpoint

# Only the rows that training has met are not zero, so these positions come from its games.
fram pgn games/version2.pgn --format fen --at all | sed -n '0~25p' >met.fen
recipe+=(--relations "attacks,pawn-pairs" --relation-decay 0.1 --dropout 0.1 --average 0.75 --phase-tilt 0.2
	--teacher network/network.nnue --teacher-weight 0.3)
train 4096 met.fen relations relations
rm met.fen

fram-train selfplay "${play[@]}" --network network/network.nnue --games 100 --games-per-file 4 -o selfplay/run &
kill_after -c 100 'selfplay/run/.*-00001.journal'
cp -r selfplay/run sealed
fram-train selfplay "${play[@]}" --network network/network.nnue --games 1 -o sealed
fram-train inspect sealed --pgn selfplay/games.pgn
rm -r sealed

# The signal may come between two games, and then nothing is unfinished.
until compgen -G 'unfinished/run/.*.unfinished'; do
	rm -rf unfinished/run
	fram-train selfplay "${play[@]}" --network network/network.nnue --games 100 -o unfinished/run &
	kill_after -c 100 'unfinished/run/.*.journal' TERM
done
tail -c +17 unfinished/run/.*.unfinished | fram-train inspect - --pgn unfinished/begun.pgn

fram-train loop "${play[@]}" --network network/network.nnue --time 1h --generations 1 --games 3 \
	--batch 16 --rate 0.01 --match-games 0 --pieces 2 -o loop/run
fram-train inspect loop/run/games --pgn loop/games.pgn
evaluate loop/run/latest.nnue <"$inputs/positions.fen" >loop/scores.txt

search=(--rounds 1 --threads 1 --device cpu)
slider=("${search[@]}" --passes 1 --store none)
fram-magic fold "${slider[@]}" -o tables/fold.json
fram-magic fold "${slider[@]}" --add --post-mask -o tables/fold-add.json
fram-magic chess "${slider[@]}" --board 4x4 --post-mask -o tables/black.json
fram-magic chess "${slider[@]}" --board 5x4 --white --variable-shift -o tables/white.json
fram-magic chess "${slider[@]}" --board 4x10 --split32 --white -o tables/split32.json
fram-magic chess "${slider[@]}" --board 4x10 --split32 -o tables/split32-black.json
fram-magic keys - "${search[@]}" -o tables/keys32.json <"$inputs/keys.csv"
fram-magic keys - "${search[@]}" --wide -o tables/keys64.json <"$inputs/keys.csv"
fram-magic keys - "${search[@]}" --max-bits 6 -o tables/keys-two-level.json <"$inputs/keys.csv"
fram-magic keys - "${search[@]}" --smallest -o tables/smallest.json <"$inputs/keys.csv"
fram-magic keys - "${search[@]}" --ignore-case -o tables/words.json <"$inputs/words.csv"

fram-magic fold "${search[@]}" --passes 1 --add --store-size 1 -o progress/fold-add.json
fram-magic keys - "${search[@]}" -o progress/keys.json <"$inputs/keys.csv"
count=(count a1:diagonal --device cpu --threads 1 --shard 3/16)
fram-magic "${count[@]}" -o progress/whole.json
timeout 0.5 fram-magic "${count[@]}" -o progress/count.json || true

for shard in 0 1; do
	fram-magic chess "${search[@]}" --passes 20 --board 4x4 --shard $shard/2 -o stores/shard$shard.json
	fram-magic count a1:diagonal --device cpu --threads 1 --shard $shard/2 -o counts/count$shard.json
	fram-magic sparse a1:diagonal --device cpu --ones 5 --list 20 --shard $shard/2 -o counts/sparse$shard.json
done
for kind in count sparse; do
	fram-magic merge counts/$kind[01].json -o counts/$kind.json
done

for input in games.pgn positions.epd; do
	review=(--nodes 20000 --threads 1 --hash 1 --json)
	fram analyze - "${review[@]}" <"$inputs/$input" >"review/$input.json"
	# The input stays open, so the run is never complete.
	mkfifo input
	exec 3<>input
	fram analyze - "${review[@]}" --journal "review/$input.journal" <input >/dev/null &
	cat "$inputs/$input" - <<<$'\n\n' >&3
	kill_after -l 3 "review/$input.journal"
	rm input
done
fram analyze - --nodes 20000 --threads 1 --hash 1 --json --player Ada <"$inputs/games.pgn" >review/player.json
fram eval "$(sed -n 2p "$inputs/positions.fen")" --json >review/eval.json

fram analyze - --nodes 20000 --threads 1 --hash 1 -o reports/reviewed.pgn <"$inputs/games.pgn"
fram openings - --nodes 20000 --threads 1 --hash 1 --json --player Ada --min-games 1 <"$inputs/games.pgn" >reports/openings.json
fram pgn - --format json <"$inputs/games.pgn" >reports/games.jsonl
fram book make - -o reports/book.bin <"$inputs/games.pgn"
fram book show reports/book.bin --json >reports/book.json
fram <<<uci | grep ^option >options.txt

find . \( -name '*.nnue' -o -name '*.checkpoint' -o -name '*.store' \) -exec gzip -9n --suffix .packed {} +
