#include "project/runner.h"

#include "base/parallel.h"
#include "base/process.h"
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/stamp.h"

typedef struct {
    const bs_runner *runner;
    bs_stamp stamp;
    bs_buffer printed;
    bool ran;
    bs_status status;
} task;

bool bs_is_own_command(const bs_command *command) {
    return strcmp(command->words.at[0], "blitsmith") == 0;
}

static char *program_of(const bs_command *command) {
    return bs_is_own_command(command) ? bs_program_path() : bs_find_program(command->words.at[0]);
}

const bs_command *bs_find_missing_program(const bs_plan *plan) {
    BS_EACH(const bs_command, command, plan->commands) {
        char *program = program_of(command);
        if (!program)
            return command;
        free(program);
    }
    return NULL;
}

static void add_all(bs_strings *paths, const bs_strings *more) {
    BS_EACH(char *, path, *more)
        bs_add_once(paths, *path);
}

static bs_status perform_own(task *job, bs_file_log *files) {
    const bs_build_host *host = &job->runner->host;
    bs_diagnostics diagnostics = {.files = files};
    host->perform(host->context, job->stamp.command, &job->printed, &diagnostics);
    bs_status status = diagnostics.status;
    bs_diagnostics_free(&diagnostics);
    return status == BS_BAD_USAGE ? BS_BAD_INPUT : status; // the mistake is the manifest's
}

static bs_status keep_printed(task *job) {
    bs_files files = {0};
    bs_diagnostics diagnostics = {0};
    *bs_files_add(&files, job->stamp.command->writes.at[0]) = job->printed;
    job->printed = (bs_buffer){0};
    if (!bs_files_write(&files, &diagnostics))
        bs_buffer_printf(&job->printed, "%s\n", diagnostics.error);
    bs_status status = diagnostics.status;
    bs_diagnostics_free(&diagnostics);
    bs_files_free(&files);
    return status;
}

static bs_status run_program(task *job) {
    const bs_command *command = job->stamp.command;
    bs_strings words = {0};
    for (size_t i = 0; i < command->words.count; i++)
        bs_strings_add(&words, "%s", i ? command->words.at[i] : job->stamp.program);
    bool good = bs_run_program(&words, &job->printed) == 0;
    bs_strings_free(&words);
    if (good && command->prints_result)
        return keep_printed(job);
    return good ? BS_OK : BS_BAD_INPUT;
}

static void run_command(task *job) {
    const bs_command *command = job->stamp.command;
    char *stamp_path = bs_stamp_path(command);
    bs_remove_file(stamp_path);
    free(stamp_path);
    if (command->empties)
        bs_remove_our_files(job->runner->ledger, command->empties, &(bs_strings){0});
    bs_file_log files = {0};
    int64_t started = bs_now();
    job->ran = true;
    job->status = bs_is_own_command(command) ? perform_own(job, &files) : run_program(job);
    if (job->status == BS_OK) // after a failure, the last known inputs are still worth watching
        bs_reset_stamp(&job->stamp);
    add_all(&job->stamp.read, &files.read);
    add_all(&job->stamp.written, &files.written);
    bs_read_depfile(&job->stamp);
    if (job->status == BS_OK)
        bs_write_stamp(&job->stamp, started);
    bs_file_log_free(&files);
}

static void run_task(void *tasks, size_t index, int worker) {
    (void)worker;
    task *job = (task *)tasks + index;
    char *program = program_of(job->stamp.command);
    job->stamp.program = program ? program : job->stamp.command->words.at[0];
    if (!bs_is_up_to_date(&job->stamp))
        run_command(job);
    free(program);
}

static bool must_wait(const bs_command *command, const bs_command *first) {
    for (const bs_command *earlier = first; earlier < command; earlier++)
        BS_EACH(char *, output, earlier->writes)
            if (bs_has_string(&command->reads, *output))
                return true;
    return command->stage != first->stage;
}

static bool is_named_by_user(const bs_command *command, const char *path) {
    return bs_has_string(&command->users_files, path);
}

static void finish(bs_runner *runner, task *job) {
    const bs_command *command = job->stamp.command;
    char *stamp_path = bs_stamp_path(command);
    add_all(&runner->read, &job->stamp.read);
    add_all(&runner->written, &job->stamp.written);
    bs_add_once(&runner->written, stamp_path);
    free(stamp_path);
    BS_EACH(char *, path,
            job->stamp.written) // with side outputs, whose places the command itself has checked
        if (job->status == BS_OK && !is_named_by_user(command, *path))
            bs_ledger_add(runner->ledger, *path);
    runner->commands_run += job->ran;
    if (job->ran && job->status == BS_OK)
        runner->host.ran(runner->host.context, command, bs_buffer_text(&job->printed));
    if (job->status != BS_OK && !runner->failed) { // a mistake that many commands share is told once
        runner->failed = command;
        runner->status = job->status;
        runner->complaint = job->printed;
    } else {
        bs_buffer_free(&job->printed);
    }
    bs_stamp_free(&job->stamp);
}

static bool claim_outputs(bs_ledger *ledger, const bs_command *command, bs_diagnostics *diagnostics) {
    char *stamp_path = bs_stamp_path(command);
    bool good = bs_ledger_claim(ledger, stamp_path, diagnostics) &&
                (!command->depfile || bs_ledger_claim(ledger, command->depfile, diagnostics));
    BS_EACH(char *, path, command->writes)
        good = good && (is_named_by_user(command, *path) || bs_ledger_claim(ledger, *path, diagnostics));
    free(stamp_path);
    return good;
}

bool bs_run_commands(bs_runner *runner, const bs_plan *plan, size_t end, bs_diagnostics *diagnostics) {
    const bs_command *commands = plan->commands.at;
    bool good = true;
    for (size_t i = runner->next; i < plan->commands.count && good;
         i++) // the later ones too, to refuse early
        good = claim_outputs(runner->ledger, &commands[i], diagnostics);
    if (!good || !bs_save_ledger(runner->ledger, diagnostics))
        return false;
    while (runner->next < end && !runner->failed) {
        const bs_command *first = &commands[runner->next];
        size_t count = 1;
        while (runner->next + count < end && !must_wait(first + count, first))
            count++;
        task *tasks = bs_alloc(count, sizeof *tasks);
        for (size_t i = 0; i < count; i++)
            tasks[i] = (task){.runner = runner,
                              .stamp = {.command = first + i, .include_folders = runner->include_folders}};
        bs_run_tasks(&(bs_workers){.threads = runner->threads}, "building", count, run_task, tasks);
        for (size_t i = 0; i < count; i++)
            finish(runner, &tasks[i]);
        free(tasks);
        runner->next += count;
    }
    return !runner->failed;
}

void bs_rewind_runner(bs_runner *runner) {
    runner->next = 0;
    runner->failed = NULL;
    bs_buffer_free(&runner->complaint);
}

void bs_runner_free(bs_runner *runner) {
    bs_rewind_runner(runner);
    bs_strings_free(&runner->read);
    bs_strings_free(&runner->written);
}
