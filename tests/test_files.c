// Writing outputs.
#include "base/parallel.h"
#include "support/support.h"

#include <stdatomic.h>

static void write_and_read_back(void *mishaps, size_t index, int worker) {
    char *path = bs_format("%d.txt", worker);
    bs_files files = {0};
    bs_buffer *written = bs_files_add(&files, path), read = {0};
    bs_diagnostics diagnostics = {0};
    bs_buffer_printf(written, "task %zu", index);
    if (!bs_files_write(&files, &diagnostics) || !bs_read_text(path, &read, &diagnostics) ||
        strcmp(bs_buffer_text(&read), bs_buffer_text(written)) != 0)
        atomic_fetch_add((atomic_int *)mishaps, 1);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&read);
    bs_files_free(&files);
    free(path);
}

// As a build's commands do, and the library's jobs may.
TEST(threads_can_write_in_one_folder) {
    atomic_int mishaps = 0;
    bs_run_tasks(&(bs_workers){8}, "", 1000, write_and_read_back, &mishaps);
    assert_int_equal(atomic_load(&mishaps), 0);
}

RUN_TESTS(CASE(threads_can_write_in_one_folder))
