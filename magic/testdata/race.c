/* Times lookup and two of gperf's functions on the words of standard input, and prints the
 * nanoseconds that each takes for a word. Each is compiled on its own, so none is inlined. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

int lookup(const char *key, size_t length, uint64_t *value);
const char *plain(const char *key, size_t length);
const char *lengths(const char *key, size_t length);

enum { MOST = 1 << 16, RUNNERS = 3, HEATS = 100 };

static char text[MOST * 32];
static struct { const char *start; size_t length; } words[MOST];
static int count;

static int run(int runner) {
	uint64_t value;
	int found = 0;
	if (runner == 0)
		for (int i = 0; i < count; i++) found += lookup(words[i].start, words[i].length, &value);
	if (runner == 1)
		for (int i = 0; i < count; i++) found += plain(words[i].start, words[i].length) != NULL;
	if (runner == 2)
		for (int i = 0; i < count; i++) found += lengths(words[i].start, words[i].length) != NULL;
	return found;
}

int main(void) {
	for (char *next = text; count < MOST && scanf("%31s", next) == 1; count++) {
		words[count].start = next;
		words[count].length = strlen(next);
		next += words[count].length + 1;
	}
	const int found = run(0);
	clock_t best[RUNNERS] = {0};
	for (int heat = 0; heat < HEATS; heat++) {
		for (int runner = 0; runner < RUNNERS; runner++) {
			const clock_t start = clock();
			if (run(runner) != found) return 1;
			const clock_t spent = clock() - start;
			if (heat == 0 || spent < best[runner]) best[runner] = spent;
		}
	}
	for (int runner = 0; runner < RUNNERS; runner++) printf("%f\n", 1e9 * best[runner] / CLOCKS_PER_SEC / count);
	return 0;
}
