// Blitsmith as a library: what would a picture cost to draw?
//   cc costs.c $(pkg-config --cflags --libs blitsmith) -o costs
//   ./costs iigs ship.png
// SPDX-License-Identifier: 0BSD
#include <blitsmith/blitsmith.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: costs TARGET ART\n", stderr);
        return BS_BAD_USAGE;
    }
    bs_job *job = bs_job_new();
    bs_job_set(job, "target", argv[1]); // any option of `blitsmith compile`, such as "output"
    bs_job_set(job, "effort", "2");
    bs_job_add_input(job, argv[2]);
    bs_status status = bs_job_run(job);
    if (status != BS_OK)
        fprintf(stderr, "%s\n", bs_job_error(job));
    const bs_routine *routine;
    for (size_t i = 0; status == BS_OK && (routine = bs_job_routine(job, i)); i++)
        printf("%s: %ld cycles, %ld bytes\n", routine->name, routine->cycles, routine->bytes);
    bs_job_free(job);
    return (int)status;
}
