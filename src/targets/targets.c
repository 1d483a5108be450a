#include "targets/target.h"

#include "targets/iigs/target.h"

const bs_target *const bs_targets[] = {&bs_iigs_target, NULL};

void bs_result_free(bs_result *result) {
    free(result->routines.at);
    free(result->palette.at);
    bs_strings_free(&result->strings);
    bs_picture_free(&result->preview);
    bs_files_free(&result->files);
    *result = (bs_result){0};
}
