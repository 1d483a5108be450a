// Grading a class: each submission is a bubble sort, and each case has 100 words for it.
#include "bench.h"

#include "base/file.h"
#include "base/random.h"
#include "base/system.h"
#include "base/tree.h"
#include "grade/grade.h"

enum { SUBMISSIONS = 100, CASES = 10, WORDS = 100 };

static const char bubble_sort[] =
    " org $1000\nstart simhalt\n dcb.w %d,0\n"
    "sort subq.w #2,d1\n"
    "pass move.l a0,a1\n move.w d1,d0\n"
    "pair move.l (a1),d3\n cmp.w (a1)+,d3\n bge.s kept\n swap d3\n move.l d3,-2(a1)\n"
    "kept dbra d0,pair\n dbra d1,pass\n rts\n end start\n";

static void write_cases(bs_buffer *text) {
    bs_random random = {1};
    bs_buffer_printf(text, "blitsmith cases 1\ncall sort\nset a0 = $8000\nset d1 = %d\npreserve d4-d7\n",
                     WORDS);
    for (int number = 0; number < CASES; number++) {
        int turn = 1 + bs_random_below(&random, WORDS - 1);
        bs_buffer_printf(text, "case number %d\nset $8000.w = ", number);
        for (int i = 0; i < WORDS; i++)
            bs_buffer_printf(text, "%d%s", (i + turn) % WORDS, i + 1 < WORDS ? "," : "\nexpect $8000.w = ");
        for (int i = 0; i < WORDS; i++)
            bs_buffer_printf(text, "%d%s", i, i + 1 < WORDS ? "," : "\n");
    }
}

void bench_grade(void) {
    bs_diagnostics diagnostics = {0};
    bs_files files = {0};
    bs_strings paths = {0};
    write_cases(bs_files_add(&files, "class/sort.cases"));
    for (int i = 0; i < SUBMISSIONS; i++)
        bs_buffer_printf(bs_files_add(&files, bs_strings_add(&paths, "class/%d.X68", i)), bubble_sort, i + 1);
    bs_grading grading = {0};
    bool good = bs_make_folder("class", &diagnostics) && bs_files_write(&files, &diagnostics);
    double start = bs_seconds();
    if (good && bs_prepare_grading("class/sort.cases", &paths, &grading, &diagnostics))
        bs_grade(&grading, &(bs_workers){0});
    double seconds = bs_seconds() - start;
    int64_t points = 0;
    BS_EACH(const bs_submission, each, grading.submissions)
        points += each->points;
    printf("Grading %d submissions of %d cases: %.2f s (bound: 5 s). All pass: %s\n", SUBMISSIONS, CASES,
           seconds, verdict(points == SUBMISSIONS * CASES));
    bs_grading_free(&grading);
    bs_strings_free(&paths);
    bs_files_free(&files);
    bs_diagnostics_free(&diagnostics);
}
