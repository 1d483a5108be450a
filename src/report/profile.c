#include "report/profile.h"

#include "base/text.h"
#include "machines/describe.h"

#include <ctype.h>
#include <inttypes.h>

const bs_option bs_profile_options[] = {
    {"frames", "N", "stop after N frames (600, or at the end of --input)"},
    {"input", "REPLAY", "play recorded input"},
    {"from", "N", "count from frame N"},
    {"rate", "HZ", "a program with no marks means to run at this rate, such as 30"},
    {"symbols", "FILE", "Blitsmith's, ld65's or an ELF file's labels (IMAGE.sym or IMAGE.elf)"},
    {"group", "PREFIX,...", "count all symbols that begin with each as one", BS_LIST},
    {"callers", NULL, "list each routine with all that it calls, for each place that calls it"},
    {"budget", "[SYMBOL=]N[%],...", "fail if any frame, or a symbol in any frame, costs more", BS_LIST},
    {"json", "FILE", "write the figures"},
    {"report", "HTML", "write a page with every frame's cost, the worst one's picture and a flame graph"},
    {0},
};

static bs_spread spread_of(double cost) {
    return (bs_spread){.count = 1, .least = cost, .total = cost, .most = cost};
}

static void add_spread(bs_spread *to, bs_spread more) {
    if (!more.count)
        return;
    to->least = to->count ? BS_MIN(to->least, more.least) : more.least;
    to->most = BS_MAX(to->most, more.most);
    to->total += more.total;
    to->count += more.count;
}

static void end_call(bs_profile_row *row) {
    if (row->in_call)
        add_spread(&row->pass_calls, spread_of(row->call_cost));
    row->in_call = false;
    row->call_cost = 0;
}

static void count_pass(bs_profile *profile, const bs_loop_pass *pass) {
    if (!profile->passes.count || pass->work > profile->worst.work) {
        profile->worst = *pass;
        profile->has_new_worst = true;
        BS_EACH(bs_profile_row, row, profile->rows) {
            row->worst_cost = row->pass_cost;
            row->worst_calls = row->pass_calls.count + row->in_call;
        }
    }
    *BS_APPEND(profile->passes) = *pass;
    profile->total_work += pass->work;
}

static void forget_passes(bs_profile *profile) {
    profile->passes.count = 0;
    profile->total_work = 0;
    profile->worst = (bs_loop_pass){0};
    bs_call_tree_forget(&profile->tree);
    BS_EACH(bs_profile_row, row, profile->rows) {
        row->calls = (bs_spread){0};
        row->passes = (bs_spread){0};
        row->most_load = 0;
    }
}

static void pass_ended(void *context, const bs_loop_pass *pass) {
    bs_profile *profile = context;
    if (pass->kind == BS_PASS_START_UP) {
        forget_passes(profile);
        return;
    }
    bool played = pass->kind == BS_PASS_PLAYED && pass->frame >= profile->from;
    if (played)
        count_pass(profile, pass);
    bs_call_tree_end_pass(&profile->tree, played);
    BS_EACH(const size_t, index, profile->rows_in_pass) {
        bs_profile_row *row = &profile->rows.at[*index];
        end_call(row);
        if (played) {
            add_spread(&row->calls, row->pass_calls);
            add_spread(&row->passes, spread_of(row->pass_cost));
            row->most_load = BS_MAX(row->most_load, row->pass_cost / pass->refreshes);
        }
        row->pass_calls = (bs_spread){0};
        row->pass_cost = 0;
    }
    profile->rows_in_pass.count = 0;
}

static bool begins_with(const char *name, const char *prefix, size_t length) {
    return strncmp(name, prefix, length) == 0;
}

// As "print_next" is of "print", if that comes just before it and is what first leads there.
static bool is_inner_label(const bs_profile *profile, const bs_label *label) {
    const bs_profile_row *row = profile->row ? &profile->rows.at[profile->row - 1] : NULL;
    size_t length = row ? strlen(row->name) : 0;
    if (!row || label->is_function || label->address <= row->address ||
        *label->name == '_') // cc65's functions
        return false;
    for (; label->address > row->address; label--)
        if (!begins_with(label->name, row->name, length) || !strchr("_.@", label->name[length]) ||
            label == profile->machine->symbols.labels.at)
            return false;
    return true;
}

static const char *group_of(const bs_profile *profile, const char *name) {
    BS_EACH(char *, group, profile->groups)
        if (begins_with(name, *group, strlen(*group) - 1))
            return *group;
    return NULL;
}

static size_t new_row(bs_profile *profile, const char *name, uint32_t address) {
    *BS_APPEND(profile->rows) = (bs_profile_row){.name = name, .address = address};
    return profile->rows.count;
}

static size_t row_for(bs_profile *profile, const bs_label *label) {
    if (!label)
        return new_row(profile, "(no symbol)", UINT32_MAX);
    const char *group = group_of(profile, label->name);
    for (size_t i = 0; group && i < profile->rows.count; i++)
        if (profile->rows.at[i].name == group)
            return i + 1;
    return !group && is_inner_label(profile, label)
               ? profile->row
               : new_row(profile, group ? group : label->name, label->address);
}

// Compiled routines for EASy68K share code under labels such as "ship_l12", as it has no private ones.
static bool is_shared_code(const bs_label *label) {
    const char *suffix = strrchr(label->name, '_');
    return !label->is_function && suffix && tolower((unsigned char)suffix[1]) == 'l' && suffix[2] &&
           !suffix[2 + strspn(suffix + 2, "0123456789")];
}

// That of the routine which has led here; 0 if none has.
static size_t row_under_way(const bs_profile *profile) {
    const char *routine = bs_call_tree_routine(&profile->tree);
    if (profile->row && profile->rows.at[profile->row - 1].name == routine)
        return profile->row;
    for (size_t i = 0; i < profile->rows.count; i++)
        if (profile->rows.at[i].name == routine)
            return i + 1;
    return 0;
}

static void enter_range(bs_profile *profile, uint32_t address) {
    const bs_symbols *symbols = &profile->machine->symbols;
    const bs_label *label = bs_label_over(symbols, address, &profile->high);
    profile->low = label ? label->address : address;
    size_t user = label && is_shared_code(label) ? row_under_way(profile) : 0;
    if (user) {
        profile->row = user;
        return;
    }
    size_t *row = &profile->row_of_label[label ? label - symbols->labels.at + 1 : 0];
    if (!*row)
        *row = row_for(profile, label);
    bs_profile_row *entered = &profile->rows.at[*row - 1];
    // A group may be entered through a table of jumps, and reach a label only then.
    bool in_group = label && group_of(profile, label->name);
    profile->awaits_call = *row != profile->row || (in_group && profile->awaits_call);
    if (profile->awaits_call && label && address == (in_group ? label->address : entered->address)) {
        end_call(entered);
        entered->in_call = true;
        profile->awaits_call = false;
    }
    profile->row = *row;
}

static void spend(void *context, uint32_t address, double cost) {
    bs_profile *profile = context;
    bs_call_tree_follow(&profile->tree, address);
    if (address < profile->low || address >= profile->high)
        enter_range(profile, address);
    bs_profile_row *row = &profile->rows.at[profile->row - 1];
    if (row->pass_cost <= 0)
        *BS_APPEND(profile->rows_in_pass) = profile->row - 1;
    row->pass_cost += cost;
    row->call_cost += cost;
    bs_call_tree_charge(&profile->tree, row->name, cost);
}

void bs_profile_start(bs_profile *profile, bs_machine *machine, const bs_settings *settings, uint64_t from) {
    const char *groups = bs_setting(settings, "group");
    *profile = (bs_profile){.machine = machine,
                            .from = from,
                            .by_caller = bs_setting(settings, "callers"),
                            .row_of_label = bs_alloc(machine->symbols.labels.count + 1, sizeof(size_t))};
    char *list = bs_format("%s", groups ? groups : ""), *rest = list;
    for (const char *prefix; (prefix = bs_next_word(&rest, ", *"));)
        bs_strings_add(&profile->groups, "%s*", prefix);
    free(list);
    bs_call_tree_start(&profile->tree, &machine->calls, &machine->symbols);
    machine->spend = spend;
    machine->pass_ended = pass_ended;
    machine->spend_context = profile;
}

void bs_profile_after_frame(bs_profile *profile) {
    const bs_picture *screen = &profile->machine->screen;
    if (!profile->has_new_worst)
        return;
    profile->has_new_worst = false;
    bs_picture_free(&profile->worst_picture);
    profile->worst_picture = bs_picture_new(screen->width, screen->height);
    memcpy(profile->worst_picture.pixels, screen->pixels, bs_picture_pixels(screen) * sizeof *screen->pixels);
}

static int compare_rows(const void *first, const void *second) {
    const bs_profile_row *a = first, *b = second;
    return a->passes.total != b->passes.total ? (a->passes.total > b->passes.total ? -1 : 1)
                                              : strcmp(a->name, b->name);
}

void bs_profile_finish(bs_profile *profile) {
    profile->machine->spend = NULL;
    profile->machine->pass_ended = NULL;
    bs_call_tree_finish(&profile->tree);
    if (!profile->rows.at)
        return;
    qsort(profile->rows.at, profile->rows.count, sizeof *profile->rows.at, compare_rows);
    while (profile->rows.count && !profile->rows.at[profile->rows.count - 1].passes.count)
        profile->rows.count--; // it ran only while loading
}

void bs_profile_free(bs_profile *profile) {
    free(profile->rows.at);
    free(profile->passes.at);
    free(profile->rows_in_pass.at);
    free(profile->row_of_label);
    bs_call_tree_free(&profile->tree);
    bs_strings_free(&profile->groups);
    bs_picture_free(&profile->worst_picture);
}

// In the machine's unit, or as a percentage of what a pass is allowed.
typedef struct {
    double amount;
    bool is_share;
} limit;

static double most_allowed(const bs_profile *profile, limit given, double refreshes) {
    return given.is_share ? given.amount / 100 * bs_budget(profile->machine, refreshes) : given.amount;
}

static bool check_symbol(const bs_profile *profile, const char *name, limit given,
                         bs_diagnostics *diagnostics) {
    if (!bs_has_string(&profile->groups, name) && !bs_find_label(&profile->machine->symbols, name))
        return bs_bad_usage(diagnostics, "--budget: there is no symbol or group \"%s\".", name);
    BS_EACH(const bs_profile_row, row, profile->rows) {
        if (strcmp(row->name, name) != 0)
            continue;
        double cost = given.is_share ? row->most_load : row->passes.most,
               most = most_allowed(profile, given, 1);
        return cost <= most ||
               bs_check_failed(diagnostics, "%s takes %.0f %s in one frame, over its budget of %.0f.", name,
                               cost, profile->machine->type->unit, most);
    }
    if (profile->passes.count)
        bs_warn(diagnostics, "nothing was counted under %s, so its budget shows nothing.", name);
    return true;
}

static bool check_passes(const bs_profile *profile, limit given, bs_diagnostics *diagnostics) {
    const bs_loop_pass *worst = NULL;
    double most_excess = 0;
    BS_EACH(const bs_loop_pass, pass, profile->passes) {
        double excess = pass->work - most_allowed(profile, given, pass->refreshes);
        worst = excess > most_excess ? pass : worst;
        most_excess = BS_MAX(most_excess, excess);
    }
    if (!worst)
        return true;
    bs_buffer place = {0};
    if (worst->unfinished || !profile->machine->meter.started) {
        bs_buffer_printf(&place, " It was still at work when the run ended, at ");
        bs_add_place(profile->machine, profile->machine->instruction, &place);
        bs_buffer_printf(&place, ".");
    }
    bs_report(diagnostics, BS_CHECK_FAILED, "frame %" PRIu64 " takes %.0f %s, over the budget of %.0f.%s",
              worst->frame, worst->work, profile->machine->type->unit,
              most_allowed(profile, given, worst->refreshes), bs_buffer_text(&place));
    bs_buffer_free(&place);
    return false;
}

static bool check_limit(const bs_profile *profile, char *text, bs_diagnostics *diagnostics) {
    char *equals = strchr(text, '='), *number = equals ? equals + 1 : text, *end;
    limit given = {.amount = strtod(number, &end)};
    given.is_share = *end;
    if (end == number || !(given.amount >= 0) || (*end && strcmp(end, "%") != 0))
        return bs_bad_usage(diagnostics, "--budget takes a cost such as 12000, 80%% or main=500, not \"%s\".",
                            text);
    if (!equals)
        return check_passes(profile, given, diagnostics);
    *equals = 0;
    return check_symbol(profile, text, given, diagnostics);
}

bool bs_profile_check(const bs_profile *profile, const bs_settings *settings, bs_diagnostics *diagnostics) {
    bool good = true;
    for (size_t i = 0; i < settings->names.count; i++) {
        if (strcmp(settings->names.at[i], "budget") != 0)
            continue;
        char *list = bs_format("%s", settings->values.at[i]), *rest = list;
        good = good && (list[strspn(list, ", ")] || check_limit(profile, list, diagnostics));
        for (char *word; good && (word = bs_next_word(&rest, ", "));)
            good = check_limit(profile, word, diagnostics);
        free(list);
    }
    return good;
}
