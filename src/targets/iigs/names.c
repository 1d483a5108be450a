#include "targets/iigs/names.h"

#include "base/text.h"

#include <ctype.h>

typedef struct {
    bs_buffer text;
    bool has_name, has_frame, has_phase, has_kind, in_capitals;
} expansion;

static void add_word(bs_buffer *text, const char *word, bool in_capitals) {
    for (; *word; word++)
        bs_buffer_printf(text, "%c", in_capitals ? toupper((unsigned char)*word) : *word);
}

// `field` is what stands between braces.
static bool add_field(expansion *name, char *field, const bs_raster_routine *routine, const char *kind) {
    bool capitals = isupper((unsigned char)*field);
    char *detail = strchr(field, ':');
    if (detail)
        *detail++ = '\0';
    char *slash = detail ? strchr(detail, '/') : NULL;
    if (bs_equal_ignoring_case(field, "name") && !detail) {
        add_word(&name->text, routine->sprite->name, capitals);
        name->has_name = true;
        name->in_capitals = capitals;
    } else if (bs_equal_ignoring_case(field, "kind") && !detail) {
        add_word(&name->text, kind, capitals);
        name->has_kind = true;
    } else if (bs_equal_ignoring_case(field, "frame") &&
               (!detail || (isdigit((unsigned char)*detail) && !detail[1]))) {
        bs_buffer_printf(&name->text, "%0*d", detail ? *detail - '0' : 1, routine->frame_number);
        name->has_frame = true;
    } else if (bs_equal_ignoring_case(field, "phase") && slash) {
        *slash = '\0';
        add_word(&name->text, routine->phase ? slash + 1 : detail, false);
        name->has_phase = !bs_equal_ignoring_case(detail, slash + 1);
    } else {
        return false;
    }
    return true;
}

static bool expand(const char *pattern, const bs_raster_routine *routine, const char *kind, expansion *name) {
    bool good = true;
    for (const char *at = pattern; *at && good; at++) {
        const char *end = *at == '{' ? strchr(at, '}') : NULL;
        if (!end) {
            bs_buffer_add(&name->text, at, 1);
            continue;
        }
        char *field = bs_format("%.*s", (int)(end - at - 1), at + 1);
        good = add_field(name, field, routine, kind);
        free(field);
        at = end;
    }
    if (!name->has_kind && strcmp(kind, bs_actions[BS_DRAW].kinds[BS_WHOLE]) != 0) {
        add_word(&name->text, "_", false);
        add_word(&name->text, kind, name->in_capitals);
    }
    return good;
}

static bool is_symbol(const char *text) {
    char *symbol = bs_symbol_from(text);
    bool same = strcmp(symbol, text) == 0;
    free(symbol);
    return same;
}

// NULL if nothing is wrong.
static const char *fault_of(const bs_raster_build *raster, const char *pattern, const bs_sprite *sprite) {
    expansion names[2] = {0};
    bool good = true;
    for (int phase = 0; phase < 2; phase++) {
        good &=
            expand(pattern, &(bs_raster_routine){.sprite = sprite, .phase = phase}, "draw", &names[phase]);
        good &= is_symbol(bs_buffer_text(&names[phase].text));
        bs_buffer_free(&names[phase].text);
    }
    if (!good)
        return "makes no symbol. It takes letters, digits and underscores, a letter first, and {name}, "
               "{NAME}, "
               "{frame}, {frame:DIGITS}, {phase:EVEN/ODD} and {kind}";
    if (!names->has_name && raster->art.sprites.count > 1)
        return "needs {name}, as there are several sprites";
    if (!names->has_frame && sprite->frames.count > 1)
        return "needs {frame}, as there are several";
    if (!names->has_phase && !raster->options.aligned)
        return "needs {phase:A/B} or the like, to tell an even x from an odd one, or else --aligned";
    return NULL;
}

bool bs_iigs_check_pattern(const bs_raster_build *raster, bs_diagnostics *diagnostics) {
    const char *pattern = iigs_build_of(raster)->options.symbols;
    for (size_t i = 0; pattern && i < raster->art.sprites.count; i++) {
        const char *fault = fault_of(raster, pattern, &raster->art.sprites.at[i]);
        if (fault)
            return bs_bad_usage(diagnostics, "--symbols \"%s\" %s.", pattern, fault);
    }
    return true;
}

char *bs_iigs_name(const bs_raster_build *raster, const bs_raster_routine *routine, const char *kind) {
    const char *pattern = iigs_build_of(raster)->options.symbols;
    if (!pattern)
        return NULL;
    expansion name = {0};
    expand(pattern, routine, kind, &name);
    return (char *)name.text.data;
}
