#include "targets/raster/job.h"

static size_t pixels_of(bs_box box) {
    return bs_box_is_empty(box) ? 0 : (size_t)bs_box_width(box) * (size_t)bs_box_height(box);
}

bs_raster_job bs_raster_job_new(bs_box box, int phase) {
    size_t pixels = pixels_of(box);
    bs_raster_job job = {
        .box = box,
        .phase = phase,
        .before = bs_alloc(pixels, sizeof(int32_t)),
        .after = bs_alloc(pixels, sizeof(int32_t)),
        .margin = BS_UNKNOWN,
    };
    for (size_t i = 0; i < pixels; i++) {
        job.before[i] = BS_UNKNOWN;
        job.after[i] = BS_KEPT;
    }
    return job;
}

void bs_raster_job_free(bs_raster_job *job) {
    free(job->before);
    free(job->after);
    *job = (bs_raster_job){0};
}

void bs_raster_job_key(const bs_raster_job *job, bs_buffer *key) {
    const int32_t head[] = {job->box.left, job->box.top, job->box.right,          job->box.bottom,
                            job->phase,    job->margin,  (int32_t)job->operation, (int32_t)job->slack};
    size_t bytes = pixels_of(job->box) * sizeof(int32_t);
    bs_buffer_add(key, head, sizeof head);
    bs_buffer_add(key, job->before, bytes);
    bs_buffer_add(key, job->after, bytes);
}
