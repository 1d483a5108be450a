// Seeded random sprites under mixed options. Each compile proves every routine that it makes; here the
// first one's picture is also held against the file.
#include "project/job.h"
#include "support/support.h"

static const char *pick(bs_random *random, const char *const *choices, int count) {
    return choices[bs_random_below(random, count)];
}
#define PICK(random, ...)                                                                                    \
    pick(random, (const char *[]){__VA_ARGS__}, (int)BS_COUNT(((const char *[]){__VA_ARGS__})))

static void maybe(bs_job *job, bs_random *random, int one_in, const char *option, const char *value) {
    if (bs_random_below(random, one_in) == 0)
        bs_job_set(job, option, value);
}

static void mix_options(bs_job *job, bs_random *random, int width) {
    bs_job_set(job, "target", "iigs");
    bs_job_set(job, "threads", "1");
    bs_job_set(job, "effort", PICK(random, "0", "0", "0", "0", "0", "0", "0", "1"));
    bs_job_set(job, "optimize", PICK(random, "time", "cycles", "size"));
    maybe(job, random, 4, "background", PICK(random, "0", "1", "15"));
    maybe(job, random, 4, "erase", PICK(random, "0", "1", "15"));
    maybe(job, random, 5, "or", NULL);
    maybe(job, random, 5, "restore", PICK(random, "0x022000", "0x058300"));
    maybe(job, random, 6, "remap", NULL);
    maybe(job, random, 3, "origin", PICK(random, "centre", "bottom"));
    maybe(job, random, width < 319 ? 4 : INT32_MAX, "aligned", NULL);
    if (bs_random_below(random, 6) == 0) {
        bs_job_set(job, "calling", "mrsprite");
        return;
    }
    maybe(job, random, 5, "save", NULL);
    maybe(job, random, 8, "clip", NULL);
    maybe(job, random, 8, "clip-rows", NULL);
    maybe(job, random, 6, "work-page", PICK(random, "0x0800", "0xA000", "0xBF00"));
}

static void compile_random(uint64_t seed) {
    bs_random random = {seed};
    int shape = bs_random_below(&random, 40);
    int width = shape == 0   ? 320 - bs_random_below(&random, 3)
                : shape == 1 ? 60 + bs_random_below(&random, 200)
                             : 1 + bs_random_below(&random, shape < 8 ? 3 : 21);
    int height = 1 + bs_random_below(&random, shape < 4 ? 3 : 12);
    bs_picture sprite = random_sprite(&random, width, height), saved = sprite;
    saved.indices = bs_random_below(&random, 5) ? sprite.indices : NULL;
    save_picture("random.png", &saved);
    bs_job *job = bs_job_new();
    bs_job_add_input(job, "random.png");
    mix_options(job, &random, width);
    if (bs_job_run(job) != BS_OK)
        fail_msg("seed %d: %s", (int)seed, bs_job_error(job));
    assert_same_picture(&sprite, &job->result.preview, "random", 0);
    BS_EACH(const bs_routine, routine, job->result.routines)
        assert_true(routine->verified && routine->floor <= routine->cycles);
    bs_job_free(job);
    bs_picture_free(&sprite);
}

TEST(random_sprites_are_proved) {
    for (int seed = 0; seed < rounds(2000, 100000); seed++)
        compile_random((uint64_t)seed);
}

RUN_TESTS(CASE(random_sprites_are_proved))
