#include "project/job.h"

#include "base/text.h"
#include "project/outputs.h"
#include "report/depfile.h"
#include "report/routines.h"

const bs_option bs_job_options[] = {
    {"target", "NAME", "the machine to compile for"},
    {"output", "FILE", "write the code there"},
    {"json", "FILE", "write every routine's figures"},
    {"report", "HTML", "write a page that steps through each routine"},
    {"preview", "PNG", "write the first routine's picture, as the machine drew it"},
    {"demo", "IMAGE", "write a bootable image that shows the art"},
    {"write-palette", "FILE", "write the palette, for another call's --palette"},
    {"depfile", "FILE", "write a Make rule that lists the inputs"},
    {"name", "NAME", "begin symbols with this, not with the file's name"},
    {"optimize", "time|cycles|size", "what to minimise (time)"},
    {"effort", "0..9", "how hard to search (5)"},
    {"max-bytes", "N", "the fastest routines that together fit in N bytes"},
    {"cache", "FOLDER", "keep searches there for the next run"},
    {"threads", "N", "how many to use (one a processor)"},
    {0},
};

static const bs_option *option_of(const bs_target *target, const char *name) {
    const bs_option *found = NULL;
    for (const bs_option *const *table = target->options; *table && !found; table++)
        found = bs_option_named(*table, name);
    return found;
}

const bs_option *bs_find_option(const bs_target *target, const char *name) {
    const bs_option *found = bs_option_named(bs_job_options, name);
    for (const bs_target *const *each = bs_targets; *each && !found; each++)
        found = !target || target == *each ? option_of(*each, name) : NULL;
    return found;
}

char *bs_explain_refusal(const bs_target *target, const char *name) {
    bs_buffer text = {0};
    for (const bs_refusal *refusal = target->refusals; refusal && refusal->options; refusal++) {
        bs_strings names = {0};
        bs_add_words(&names, refusal->options);
        if (bs_has_string(&names, name))
            bs_buffer_printf(&text, ": %s", refusal->reason);
        bs_strings_free(&names);
    }
    const char *before = ". It is for";
    for (const bs_target *const *each = bs_targets; *each; each++)
        if (option_of(*each, name)) {
            bs_buffer_printf(&text, "%s %s", before, (*each)->name);
            before = ",";
        }
    char *explanation =
        bs_format("the target %s has no option --%s%s.", target->name, name, bs_buffer_text(&text));
    bs_buffer_free(&text);
    return explanation;
}

bs_job *bs_job_new(void) {
    bs_job *job = bs_alloc(1, sizeof *job);
    job->diagnostics.files = &job->files;
    return job;
}

void bs_job_free(bs_job *job) {
    if (!job)
        return;
    bs_strings_free(&job->inputs);
    bs_file_log_free(&job->files);
    bs_settings_free(&job->settings);
    bs_result_free(&job->result);
    bs_diagnostics_free(&job->diagnostics);
    free(job);
}

void bs_job_set(bs_job *job, const char *option, const char *value) {
    bs_settings_set(&job->settings, option, value ? value : "");
}

void bs_job_add_input(bs_job *job, const char *path) {
    bs_strings_add(&job->inputs, "%s", path);
}

void bs_job_provide_file(bs_job *job, const char *path, const void *data, size_t size) {
    bs_buffer_add(bs_files_add(&job->files.given, path), data, size);
}

void bs_job_keep_outputs(bs_job *job) {
    job->keeps_outputs = true;
}

void bs_job_on_progress(bs_job *job,
                        void (*report)(void *context, const char *stage, size_t done, size_t total),
                        void *context) {
    job->request.workers.progress = report;
    job->request.workers.context = context;
}

// Whether an option may be repeated is up to the target, which may have been named last.
static bool accept_options(bs_job *job) {
    bs_settings given = job->settings;
    job->settings = (bs_settings){0};
    bool good = true;
    for (size_t i = 0; i < given.names.count && good; i++) {
        const bs_option *option = bs_find_option(job->target, given.names.at[i]);
        if (option) {
            good = bs_settings_add(&job->settings, option, given.values.at[i], &job->diagnostics);
        } else {
            char *why = bs_explain_refusal(job->target, given.names.at[i]);
            good = bs_bad_usage(&job->diagnostics, "%s", why);
            free(why);
        }
    }
    bs_settings_free(&given);
    return good;
}

static bool read_request(bs_job *job) {
    const bs_settings *settings = &job->settings;
    bs_diagnostics *diagnostics = &job->diagnostics;
    if (!job->inputs.count)
        return bs_bad_usage(diagnostics, "name a picture to compile, or - for standard input.");
    bs_request *request = &job->request;
    request->inputs = &job->inputs;
    request->settings = settings;
    request->output = bs_setting(settings, "output");
    request->effort = BS_DEFAULT_EFFORT;
    request->wants_traces = bs_setting(settings, "report");
    if (bs_setting(settings, "depfile") && (!request->output || bs_is_standard_stream(request->output)))
        return bs_bad_usage(diagnostics, "--depfile says what a file depends on. Name that file with -o.");
    int goal = BS_FOR_TIME;
    bool good = bs_setting_choice(settings, "optimize", "time|cycles|size", &goal, diagnostics) &&
                bs_setting_number(settings, "effort", 0, BS_MOST_EFFORT, &request->effort, diagnostics) &&
                bs_setting_number(settings, "max-bytes", 1, INT32_MAX, &request->max_bytes, diagnostics) &&
                bs_setting_number(settings, "threads", 1, 256, &request->workers.threads, diagnostics);
    request->goal = (bs_goal)goal;
    return good;
}

bool bs_names_an_output(const char *option) {
    static const bs_option outputs[] = {{"output"}, {"json"},    {"report"},        {"preview"},
                                        {"demo"},   {"depfile"}, {"write-palette"}, {0}};
    return bs_option_named(outputs, option);
}

// A search may take minutes, so whatever is wrong with the outputs' paths is found first.
static bool check_paths(bs_job *job) {
    const bs_settings *settings = &job->settings;
    bs_files outputs = {0};
    bs_strings inputs = {0};
    BS_EACH(char *, input, job->inputs)
        bs_strings_add(&inputs, "%s", *input);
    if (bs_setting(settings, "palette"))
        bs_strings_add(&inputs, "%s", bs_setting(settings, "palette"));
    for (size_t i = 0; i < settings->names.count; i++)
        if (bs_names_an_output(settings->names.at[i]))
            bs_files_add(&outputs, settings->values.at[i]);
    const char *output = job->request.output;
    const char *extension = job->target->side_extension ? job->target->side_extension(settings) : NULL;
    // An output with that ending itself is for the target to refuse.
    if (output && extension && !bs_is_stream(output) && strcmp(bs_path_extension(output), extension) != 0) {
        char *side = bs_path_with_extension(output, extension);
        bs_files_add(&outputs, side);
        free(side);
    }
    bs_buffer rule = {0};
    bool good = (job->keeps_outputs || bs_check_outputs(&outputs, settings, &inputs, &job->diagnostics)) &&
                (!bs_setting(settings, "depfile") ||
                 bs_report_dependencies(output, &inputs, &rule, &job->diagnostics));
    bs_buffer_free(&rule);
    bs_files_free(&outputs);
    bs_strings_free(&inputs);
    return good;
}

// The contents of the file that an option names, or NULL if it is not given.
static bs_buffer *output_for(bs_job *job, const char *option) {
    const char *path = bs_setting(&job->settings, option);
    return path ? bs_files_add(&job->result.files, path) : NULL;
}

static bool add_reports(bs_job *job) {
    const bs_result *result = &job->result;
    if (bs_setting(&job->settings, "write-palette") && !result->palette.count)
        return bs_bad_usage(&job->diagnostics, "this art has no palette on %s to write or share.",
                            job->target->name);
    bs_buffer *json = output_for(job, "json");
    if (json)
        bs_report_json(job->target, result, json);
    bs_buffer *preview = output_for(job, "preview");
    if (preview)
        bs_encode_png(&result->preview, preview);
    bs_buffer *page = output_for(job, "report");
    if (page)
        bs_report_page(job->target, result, bs_path_name(job->inputs.at[0]), page);
    bs_buffer *palette = output_for(job, "write-palette");
    if (palette)
        bs_report_palette(result, palette);
    bs_buffer *depfile = output_for(job, "depfile");
    return !depfile ||
           bs_report_dependencies(job->request.output, &job->files.read, depfile, &job->diagnostics);
}

// A kept search is trusted no further than its proof: if that fails, everything is searched afresh.
static bool compile(bs_job *job) {
    const char *folder = bs_setting(&job->settings, "cache");
    bs_request *request = &job->request;
    bs_diagnostics *diagnostics = &job->diagnostics;
    request->cache = folder ? bs_open_cache(folder, diagnostics) : NULL;
    if (folder && !request->cache)
        return false;
    bool good = job->target->compile(request, &job->result, diagnostics);
    if (diagnostics->status == BS_CHECK_FAILED && request->cache && bs_distrust_cache(request->cache)) {
        bs_result_free(&job->result);
        bs_diagnostics_free(diagnostics);
        diagnostics->files = &job->files;
        good = job->target->compile(request, &job->result, diagnostics);
    }
    bs_close_cache(request->cache, diagnostics);
    request->cache = NULL;
    return good;
}

bs_status bs_job_run(bs_job *job) {
    job->target = bs_choose_target(&job->settings, &job->diagnostics);
    bool good = job->target && accept_options(job) && read_request(job) && check_paths(job) && compile(job) &&
                add_reports(job);
    if (good && !job->keeps_outputs)
        bs_write_outputs(&job->result.files, &job->settings, &job->diagnostics);
    return job->diagnostics.status;
}

const char *bs_job_output(const bs_job *job, size_t index, const void **data, size_t *size) {
    if (job->diagnostics.status != BS_OK || index >= job->result.files.count)
        return NULL;
    const bs_file *file = &job->result.files.at[index];
    *data = bs_buffer_text(&file->contents);
    *size = file->contents.size;
    return file->path;
}

const char *bs_job_error(const bs_job *job) {
    return job->diagnostics.error;
}

const char *bs_job_warning(const bs_job *job, size_t index) {
    return index < job->diagnostics.warnings.count ? job->diagnostics.warnings.at[index] : NULL;
}

const bs_routine *bs_job_routine(const bs_job *job, size_t index) {
    return index < job->result.routines.count ? &job->result.routines.at[index] : NULL;
}
