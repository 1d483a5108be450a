// A command that succeeds leaves a stamp beside its first output: a hash of its words, its program and the
// contents of its inputs, and then a line for each input. The stamp goes before the command starts, so one
// that was cut short runs again.
#include "project/runner.h"

#include "base/parallel.h"
#include "base/process.h"
#include "base/random.h"
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"

enum { LARGEST_INPUT = 1 << 30 };

typedef struct {
    const bs_command *command;
    bs_strings inputs;
    bs_buffer printed;
    bool ran;
    int status;
} task;

static bool is_own(const bs_command *command) {
    return strcmp(command->words.at[0], "blitsmith") == 0;
}

static char *program_of(const bs_command *command) {
    return is_own(command) ? bs_program_path() : bs_find_program(command->words.at[0]);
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

// Empty if it cannot be read.
static bs_buffer contents_of(const char *path) {
    bs_buffer contents = {0};
    bs_diagnostics ignored = {0};
    bs_buffer_extend(&contents, 0);
    if (bs_is_file(path))
        bs_read_file(path, LARGEST_INPUT, &contents, &ignored);
    bs_diagnostics_free(&ignored);
    return contents;
}

static bs_buffer make_stamp(const bs_strings *words, const bs_strings *inputs) {
    uint64_t hash = 0;
    BS_EACH(char *, word, *words) // the first is the program
        hash = bs_hash(word == words->at ? (uint64_t)bs_changed_at(*word) : hash, *word, strlen(*word) + 1);
    BS_EACH(char *, input, *inputs) {
        bs_buffer contents = contents_of(*input);
        hash = bs_hash(hash, contents.data, contents.size + bs_is_file(*input));
        bs_buffer_free(&contents);
    }
    bs_buffer stamp = {0};
    bs_buffer_printf(&stamp, "%016llx\n", (unsigned long long)hash);
    BS_EACH(char *, input, *inputs)
        bs_buffer_printf(&stamp, "%s\n", *input);
    return stamp;
}

static void add_once(bs_strings *paths, const char *path) {
    if (*path && !bs_has_string(paths, path))
        bs_strings_add(paths, "%s", path);
}

// The prerequisites of the first rule.
static void read_depfile(const char *path, bs_strings *inputs) {
    bs_buffer rule = contents_of(path), name = {0};
    const char *at = bs_buffer_text(&rule);
    while (*at && !(at[0] == ':' && strchr(" \t\n", at[1])))
        at++;
    for (bool more = *at; more;) {
        at++;
        bool continued = at[0] == '\\' && at[1] == '\n';
        if (continued || strchr(" \t\n", *at)) {
            add_once(inputs, bs_buffer_text(&name));
            bs_buffer_free(&name);
            more = *at && *at != '\n';
            at += continued;
        } else {
            at += (at[0] == '\\' && at[1] && strchr(" #:*?[", at[1])) || (at[0] == '$' && at[1] == '$');
            bs_buffer_add(&name, at, 1);
        }
    }
    bs_buffer_free(&rule);
}

static bool is_up_to_date(task *job, const bs_strings *words, const char *stamp_path) {
    bs_buffer old = contents_of(stamp_path);
    char *lines = bs_format("%s", bs_buffer_text(&old)), *rest = lines;
    BS_EACH(char *, input, job->command->reads)
        add_once(&job->inputs, *input);
    bs_next_word(&rest, "\n");
    for (const char *input; (input = bs_next_word(&rest, "\n"));)
        add_once(&job->inputs, input);
    bs_buffer new = make_stamp(words, &job->inputs);
    bool same = strcmp(bs_buffer_text(&old), bs_buffer_text(&new)) == 0;
    BS_EACH(char *, output, job->command->writes)
        same &= bs_is_file(*output);
    free(lines);
    bs_buffer_free(&old);
    bs_buffer_free(&new);
    return same;
}

// An input that was saved while the command ran may have been read before that, so it gets no stamp.
static void write_stamp(const task *job, const bs_strings *words, char *path, int64_t started) {
    bs_file stamp = {path, make_stamp(words, &job->inputs)};
    bs_diagnostics ignored = {0};
    bool settled = true;
    int64_t now = bs_now();
    BS_EACH(char *, input, job->inputs)
        settled &= bs_changed_at(*input) <= started || bs_changed_at(*input) > now;
    if (settled)
        bs_files_write(&(bs_files){&stamp, 1, 1}, &ignored);
    bs_diagnostics_free(&ignored);
    bs_buffer_free(&stamp.contents);
}

static void run_command(task *job, const bs_strings *words, char *stamp) {
    const bs_command *command = job->command;
    bs_strings old = {0};
    remove(stamp);
    if (command->empties)
        bs_add_matches(&old, command->empties, "*");
    BS_EACH(char *, path, old)
        remove(*path);
    bs_strings_free(&old);
    int64_t started = bs_now();
    job->ran = true;
    job->status = bs_run_program(words, &job->printed);
    if (job->status == 0) { // after a failure, the last known inputs are still worth watching
        bs_strings_free(&job->inputs);
        BS_EACH(char *, input, command->reads)
            add_once(&job->inputs, *input);
    }
    if (command->depfile)
        read_depfile(command->depfile, &job->inputs);
    if (job->status == 0)
        write_stamp(job, words, stamp, started);
}

static void run_task(void *tasks, size_t index, int worker) {
    (void)worker;
    task *job = (task *)tasks + index;
    const bs_command *command = job->command;
    bs_strings words = {0};
    char *program = program_of(command), *stamp = bs_format("%s.stamp", command->writes.at[0]);
    for (size_t i = 0; i < command->words.count; i++)
        bs_strings_add(&words, "%s", i == 0 && program ? program : command->words.at[i]);
    if (!is_up_to_date(job, &words, stamp))
        run_command(job, &words, stamp);
    bs_strings_free(&words);
    free(program);
    free(stamp);
}

static bool must_wait(const bs_command *command, const bs_command *first) {
    for (const bs_command *earlier = first; earlier < command; earlier++)
        BS_EACH(char *, output, earlier->writes)
            if (bs_has_string(&command->reads, *output))
                return true;
    return command->stage != first->stage;
}

static void finish(bs_runner *runner, task *job, bs_diagnostics *diagnostics) {
    const bs_command *command = job->command;
    bool own = is_own(command);
    BS_EACH(char *, input, job->inputs)
        add_once(&runner->read, *input);
    runner->commands_run += job->ran;
    // A mistake that many commands share is told once.
    if (job->ran && (job->status == 0 || diagnostics->status == BS_OK))
        runner->ran(runner->context, command, bs_buffer_text(&job->printed));
    if (job->status != 0)
        bs_report(diagnostics, own && job->status == BS_CHECK_FAILED ? BS_CHECK_FAILED : BS_BAD_INPUT,
                  "%s: %s%s%s failed, so the game is as it was.",
                  command->place ? command->place : bs_path_name(command->writes.at[0]), command->words.at[0],
                  own ? " " : "", own ? command->words.at[1] : "");
    bs_strings_free(&job->inputs);
    bs_buffer_free(&job->printed);
}

bool bs_run_commands(bs_runner *runner, const bs_plan *plan, size_t first, bs_diagnostics *diagnostics) {
    const bs_command *commands = plan->commands.at;
    for (size_t end; first < plan->commands.count && diagnostics->status == BS_OK; first = end) {
        for (end = first + 1; end < plan->commands.count && !must_wait(&commands[end], &commands[first]);)
            end++;
        task *tasks = bs_alloc(end - first, sizeof *tasks);
        for (size_t i = first; i < end; i++)
            tasks[i - first].command = &commands[i];
        bs_run_tasks(&(bs_workers){runner->threads}, "building", end - first, run_task, tasks);
        for (size_t i = first; i < end; i++)
            finish(runner, &tasks[i - first], diagnostics);
        free(tasks);
    }
    return diagnostics->status == BS_OK;
}
