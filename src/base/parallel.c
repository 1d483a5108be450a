#include "base/parallel.h"

#include "base/host.h"

#include <pthread.h>

typedef struct {
    const bs_workers *workers;
    const char *stage;
    bs_task *task;
    void *context;
    pthread_mutex_t lock;
    size_t next, done, count;
    int started;
} queue;

static void *work(void *shared) {
    queue *tasks = shared;
    pthread_mutex_lock(&tasks->lock);
    int worker = tasks->started++;
    while (tasks->next < tasks->count) {
        size_t index = tasks->next++;
        pthread_mutex_unlock(&tasks->lock);
        tasks->task(tasks->context, index, worker);
        pthread_mutex_lock(&tasks->lock);
        tasks->done++;
        if (tasks->workers->progress)
            tasks->workers->progress(tasks->workers->context, tasks->stage, tasks->done, tasks->count);
    }
    pthread_mutex_unlock(&tasks->lock);
    return NULL;
}

int bs_worker_count(const bs_workers *workers) {
    int count = workers->threads ? workers->threads : bs_host_processors();
    return BS_MAX(count, 1);
}

void bs_run_tasks(const bs_workers *workers, const char *stage, size_t count, bs_task *task, void *context) {
    queue tasks = {workers, stage, task, context, PTHREAD_MUTEX_INITIALIZER, .count = count};
    size_t wanted = (size_t)bs_worker_count(workers), helpers = 0;
    pthread_t *threads = bs_alloc(wanted, sizeof *threads);
    while (helpers + 1 < BS_MIN(wanted, count) && pthread_create(&threads[helpers], NULL, work, &tasks) == 0)
        helpers++;
    work(&tasks);
    while (helpers)
        pthread_join(threads[--helpers], NULL);
    free(threads);
}
