#include "report/profile.h"

#include "base/text.h"

const bs_option bs_profile_options[] = {
    {"frames", "N", "stop after N frames (600, or at the end of --input)"},
    {"input", "REPLAY", "play recorded input"},
    {"from", "N", "count from frame N"},
    {"symbols", "FILE", "Blitsmith's, ld65's or an ELF file's labels (IMAGE.sym or IMAGE.elf)"},
    {"group", "PREFIX,...", "count all symbols that begin with each as one", BS_LIST},
    {"budget", "[SYMBOL=]N[%],...", "fail if any frame, or a symbol in any frame, costs more", BS_LIST},
    {"json", "FILE", "write the figures"},
    {"report", "HTML", "write a page with every frame's cost, and the worst one's picture"},
    {0},
};

static void add_spread(bs_spread *to, bs_spread more) {
    if (more.count)
        *to = (bs_spread){to->count + more.count, to->count ? BS_MIN(to->least, more.least) : more.least,
                          to->total + more.total, BS_MAX(to->most, more.most)};
}

static void end_call(bs_profile_row *row) {
    add_spread(&row->pass_calls, (bs_spread){row->in_call, row->call_cost, row->call_cost, row->call_cost});
    row->in_call = false;
    row->call_cost = 0;
}

static void count_pass(bs_profile *profile) {
    const bs_statistics *now = &profile->machine->statistics;
    bs_pass_cost pass = {profile->frame, now->last_work, now->late_frames != profile->seen.late_frames};
    if (!profile->passes.count || pass.work > profile->worst.work) {
        profile->worst = pass;
        profile->has_new_worst = true;
        BS_EACH(bs_profile_row, row, profile->rows) {
            row->worst_cost = row->pass_cost;
            row->worst_calls = row->pass_calls.count + row->in_call;
        }
    }
    *BS_APPEND(profile->passes) = pass;
    profile->total_work += pass.work;
}

// A pass has ended if the machine has counted one, as play or as loading.
static void catch_up(bs_profile *profile) {
    const bs_statistics *now = &profile->machine->statistics;
    bool played = now->passes != profile->seen.passes;
    if (!played && now->loading_frames == profile->seen.loading_frames)
        return;
    played &= profile->frame >= profile->from;
    if (played)
        count_pass(profile);
    BS_EACH(const size_t, index, profile->rows_in_pass) {
        bs_profile_row *row = &profile->rows.at[*index];
        end_call(row);
        if (played) {
            add_spread(&row->calls, row->pass_calls);
            add_spread(&row->passes, (bs_spread){1, row->pass_cost, row->pass_cost, row->pass_cost});
        }
        row->pass_calls = (bs_spread){0};
        row->pass_cost = 0;
    }
    profile->rows_in_pass.count = 0;
    profile->seen = *now;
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
    *BS_APPEND(profile->rows) = (bs_profile_row){name, address};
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

static void enter_range(bs_profile *profile, uint32_t address) {
    const bs_symbols *symbols = &profile->machine->symbols;
    const bs_label *label = bs_label_over(symbols, address, &profile->high);
    profile->low = label ? label->address : address;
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
    if (cost <= 0)
        return;
    catch_up(profile);
    if (address < profile->low || address >= profile->high)
        enter_range(profile, address);
    bs_profile_row *row = &profile->rows.at[profile->row - 1];
    if (row->pass_cost <= 0)
        *BS_APPEND(profile->rows_in_pass) = profile->row - 1;
    row->pass_cost += cost;
    row->call_cost += cost;
}

void bs_profile_start(bs_profile *profile, bs_machine *machine, const bs_settings *settings, uint64_t from) {
    const char *groups = bs_setting(settings, "group");
    *profile = (bs_profile){machine, .from = from, .seen = machine->statistics,
                            .row_of_label = bs_alloc(machine->symbols.labels.count + 1, sizeof(size_t))};
    char *list = bs_format("%s", groups ? groups : ""), *rest = list;
    for (const char *prefix; (prefix = bs_next_word(&rest, ", *"));)
        bs_strings_add(&profile->groups, "%s*", prefix);
    free(list);
    machine->spend = spend;
    machine->spend_context = profile;
}

void bs_profile_after_frame(bs_profile *profile) {
    const bs_picture *screen = &profile->machine->screen;
    catch_up(profile);
    profile->frame++;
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
    bs_strings_free(&profile->groups);
    bs_picture_free(&profile->worst_picture);
}

static bool check_symbol(const bs_profile *profile, const char *name, double most,
                         bs_diagnostics *diagnostics) {
    if (!bs_has_string(&profile->groups, name) && !bs_find_label(&profile->machine->symbols, name))
        return bs_bad_usage(diagnostics, "--budget: there is no symbol or group \"%s\".", name);
    BS_EACH(const bs_profile_row, row, profile->rows)
        if (strcmp(row->name, name) == 0)
            return row->passes.most <= most ||
                   bs_check_failed(diagnostics, "%s takes %.0f %s in one frame, over its budget of %.0f.",
                                   name, row->passes.most, profile->machine->type->unit, most);
    if (profile->passes.count)
        bs_warn(diagnostics, "nothing was counted under %s, so its budget shows nothing.", name);
    return true;
}

static bool check_limit(const bs_profile *profile, char *limit, bs_diagnostics *diagnostics) {
    char *equals = strchr(limit, '='), *number = equals ? equals + 1 : limit, *end;
    double most = strtod(number, &end);
    if (end == number || !(most >= 0) || (*end && strcmp(end, "%") != 0))
        return bs_bad_usage(diagnostics, "--budget takes a cost such as 12000, 80%% or main=500, not \"%s\".",
                            limit);
    most *= *end ? profile->machine->budget / 100 : 1;
    if (equals) {
        *equals = 0;
        return check_symbol(profile, limit, most, diagnostics);
    }
    return profile->worst.work <= most ||
           bs_check_failed(diagnostics, "frame %llu takes %.0f %s, over the budget of %.0f.",
                           (unsigned long long)profile->worst.frame, profile->worst.work,
                           profile->machine->type->unit, most);
}

bool bs_profile_check(const bs_profile *profile, const bs_settings *settings, bs_diagnostics *diagnostics) {
    bool good = true;
    for (size_t i = 0; i < settings->names.count; i++) {
        if (strcmp(settings->names.at[i], "budget") != 0)
            continue;
        char *list = bs_format("%s", settings->values.at[i]), *rest = list;
        good = good && (list[strspn(list, ", ")] || check_limit(profile, list, diagnostics));
        for (char *limit; good && (limit = bs_next_word(&rest, ", "));)
            good = check_limit(profile, limit, diagnostics);
        free(list);
    }
    return good;
}
