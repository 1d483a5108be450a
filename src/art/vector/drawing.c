// From a file's page to frames about an origin: cutting, scaling and mirroring.
#include "art/vector/readers.h"

#include "art/sheet.h"
#include "base/file.h"
#include "base/text.h"

#define USUAL_SIZE 256
#define EDGE 0.05 // units that a stroke may stray over the page's edge unremarked

const bs_option bs_drawing_options[] = {
    {"size", "UNITS", "the longer side of the page, or of a frame, spans this (256)"},
    {"scale", "N", "instead, each of the file's units is N of the beam's"},
    {"tolerance", "UNITS", "how far a stroke may stray from a curve (0.5)"},
    {"outline", NULL, "draw the edges of filled shapes, even if there are strokes too"},
    {"layers", NULL, "each visible layer is a frame"},
    {"groups", "NAME*", "each group with such an id or label is a frame, hidden or not"},
    {"frame", "WxH", "cut the page into frames of this size"},
    {"origin", "X,Y", "the point that a position refers to; or centre, bottom or top-left (centre)"},
    {"flip", "h,v", "mirror across, down, or both", BS_LIST},
    {"also-flip", "h,v,hv", "add mirrored copies", BS_LIST},
    {"table", "NAME,NAME*", "write these groups' coordinates, hidden or not", BS_LIST},
    {0},
};

typedef struct {
    bs_point origin; // in a frame, from its top left corner
    double scale;
    unsigned flip;
    bool mirrors_origin;
} placing;

enum { ACROSS = 1, DOWN = 2 };

// ---- For the readers ----

double bs_line_scale(const bs_line_reader *reader) {
    double side = reader->cell[0] > 0 ? fmax(reader->cell[0], reader->cell[1])
                                      : fmax(reader->drawing.width, reader->drawing.height);
    return reader->scale > 0 ? reader->scale : (reader->size > 0 ? reader->size : USUAL_SIZE) / side;
}

bool bs_add_stroke(bs_line_reader *reader, bs_strokes *strokes, bs_stroke stroke) {
    if (++reader->strokes > BS_MOST_STROKES)
        return bs_bad_input(reader->diagnostics,
                            "%s: over the limit of 20,000 segments. Simplify it, or raise --tolerance.",
                            reader->path);
    *BS_APPEND(*strokes) = stroke;
    return true;
}

const char *bs_local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

bool bs_parse_xml(bs_line_reader *reader, XML_Parser parser) {
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2);
    bool good = XML_Parse(parser, bs_buffer_text(reader->contents), (int)reader->contents->size, true) ==
                XML_STATUS_OK;
    if (!good)
        bs_report(reader->diagnostics, BS_BAD_INPUT, "%s:%lu:%lu: the XML is broken: %s.", reader->path,
                  XML_GetCurrentLineNumber(parser), XML_GetCurrentColumnNumber(parser) + 1,
                  XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    return good;
}

// ---- Options ----

static bool read_reals(const bs_settings *settings, const char *name, const char *form, double least,
                       double most, int count, double *values, bs_diagnostics *diagnostics) {
    const char *text = bs_setting(settings, name);
    if (!text)
        return true;
    char *list = bs_format("%s", text), *rest = list, *end;
    int found = 0;
    bool good = true;
    for (const char *word; good && (word = bs_next_word(&rest, ",xX "));) {
        double value = strtod(word, &end);
        good = found < count && !*end && value >= least && value <= most;
        if (good)
            values[found++] = value;
    }
    free(list);
    return (good && found == count) ||
           bs_bad_usage(diagnostics, "--%s takes %s, not \"%s\".", name, form, text);
}

static bool read_options(const bs_settings *settings, bs_line_reader *reader) {
    bs_diagnostics *diagnostics = reader->diagnostics;
    reader->tolerance = 0.5;
    reader->layers = bs_setting(settings, "layers");
    reader->outline = bs_setting(settings, "outline");
    reader->frame_pattern = bs_setting(settings, "groups");
    if (bs_setting(settings, "size") && bs_setting(settings, "scale"))
        return bs_bad_usage(diagnostics, "--size and --scale both set the size. Drop one.");
    if (reader->layers && reader->frame_pattern)
        return bs_bad_usage(diagnostics, "--layers and --groups both choose the frames. Drop one.");
    return read_reals(settings, "size", "a number from 1 to 10000", 1, 1e4, 1, &reader->size, diagnostics) &&
           read_reals(settings, "scale", "a number from 0.0001 to 1000", 1e-4, 1e3, 1, &reader->scale,
                      diagnostics) &&
           read_reals(settings, "tolerance", "a number from 0.05 to 20", 0.05, 20, 1, &reader->tolerance,
                      diagnostics) &&
           read_reals(settings, "frame", "a size such as 16x16", 1e-3, 1e9, 2, reader->cell, diagnostics);
}

// X,Y is in the file's coordinates, or for a sheet from a frame's top left corner.
static bool read_origin(const bs_settings *settings, const bs_line_reader *reader, placing *place) {
    const char *text = bs_setting(settings, "origin");
    double width = reader->drawing.width, height = reader->drawing.height, xy[2] = {0};
    if (!text || bs_equal_ignoring_case(text, "centre") || bs_equal_ignoring_case(text, "center"))
        place->origin = (bs_point){width / 2, height / 2};
    else if (bs_equal_ignoring_case(text, "bottom"))
        place->origin = (bs_point){width / 2, height};
    else if (bs_equal_ignoring_case(text, "top-left"))
        place->origin = (bs_point){0, 0};
    else if (!read_reals(settings, "origin", "X,Y, centre, bottom or top-left", -1e9, 1e9, 2, xy,
                         reader->diagnostics))
        return false;
    else
        place->mirrors_origin = true;
    bs_point corner = reader->cell[0] > 0 ? (bs_point){0, 0} : reader->corner;
    if (place->mirrors_origin)
        place->origin = (bs_point){xy[0] - corner.x, xy[1] - corner.y};
    return true;
}

// ---- Frames ----

static void clip_to_page(bs_line_reader *reader) {
    double edge = EDGE / bs_line_scale(reader);
    bs_bounds page = {-edge, -edge, reader->drawing.width + edge, reader->drawing.height + edge};
    size_t cut = 0;
    BS_EACH(bs_strokes, frame, reader->drawing.frames) {
        size_t kept = 0;
        BS_EACH(const bs_stroke, stroke, *frame) {
            bs_bounds box = bs_bounds_of(&(bs_strokes){(bs_stroke *)stroke, 1});
            cut += box.left < page.left || box.bottom < page.bottom || box.right > page.right ||
                   box.top > page.top;
            frame->at[kept] = *stroke;
            kept += bs_clip_stroke(&frame->at[kept], page);
        }
        frame->count = kept;
    }
    if (cut)
        bs_warn(reader->diagnostics, "%s: %zu segment%s outside the viewBox, and cut at its edge.",
                reader->path, cut, cut == 1 ? " is" : "s are");
}

// A stroke belongs to the cell that its middle is in.
static bool cut_sheet(bs_line_reader *reader) {
    bs_drawing *drawing = &reader->drawing;
    const double *cell = reader->cell;
    double columns = floor(drawing->width / cell[0] + 1e-3), rows = floor(drawing->height / cell[1] + 1e-3);
    if (columns * rows < 1 || columns * rows * (double)drawing->frames.count > BS_MOST_FRAMES)
        return bs_bad_input(reader->diagnostics,
                            "%s: is %g x %g, which makes %s frames of %g x %g. Check --frame.", reader->path,
                            drawing->width, drawing->height, columns * rows < 1 ? "no" : "over 4,096",
                            cell[0], cell[1]);
    size_t cells = (size_t)(columns * rows), count = cells * drawing->frames.count;
    bs_strokes *frames = bs_alloc(count + 1, sizeof *frames);
    for (size_t sheet = 0; sheet < drawing->frames.count; sheet++) {
        BS_EACH(bs_stroke, stroke, drawing->frames.at[sheet]) {
            bs_point middle = bs_between(stroke->ends[0], stroke->ends[1], 0.5);
            double column = fmax(0, fmin(floor(middle.x / cell[0] + 1e-4), columns - 1)),
                   row = fmax(0, fmin(floor(middle.y / cell[1] + 1e-4), rows - 1));
            for (int end = 0; end < 2; end++)
                stroke->ends[end] =
                    (bs_point){stroke->ends[end].x - column * cell[0], stroke->ends[end].y - row * cell[1]};
            bs_strokes *frame = &frames[sheet * cells + (size_t)(row * columns + column)];
            *BS_APPEND(*frame) = *stroke;
        }
        free(drawing->frames.at[sheet].at);
    }
    free(drawing->frames.at);
    drawing->frames.at = frames;
    drawing->frames.count = drawing->frames.capacity = count;
    drawing->width = cell[0];
    drawing->height = cell[1];
    return true;
}

// Cairo's rounding is taken out, so that points which were the same or level stay so.
static double snap(double units) {
    return floor(units * 200 + 0.4567) / 200; // no round figure lies near a step
}

static bs_strokes placed(const bs_strokes *strokes, const bs_drawing *page, const placing *place) {
    bs_point origin = place->origin;
    if (!place->mirrors_origin) {
        origin.x = place->flip & ACROSS ? page->width - origin.x : origin.x;
        origin.y = place->flip & DOWN ? page->height - origin.y : origin.y;
    }
    double across = place->flip & ACROSS ? -place->scale : place->scale,
           up = place->flip & DOWN ? place->scale : -place->scale;
    bs_strokes result = {0};
    BS_EACH(const bs_stroke, stroke, *strokes) {
        bs_stroke *copy = BS_APPEND(result);
        copy->brightness = stroke->brightness;
        for (int end = 0; end < 2; end++)
            copy->ends[end] = (bs_point){snap((stroke->ends[end].x - origin.x) * across),
                                         snap((stroke->ends[end].y - origin.y) * up)};
    }
    return result;
}

static void add_copy(const bs_drawing *page, const char *name, unsigned flip, placing place,
                     bs_line_art *art) {
    static const char *const suffixes[] = {"", "_h", "_v", "_hv"};
    bs_drawing *drawing = BS_APPEND(art->drawings);
    place.flip ^= flip;
    bs_strokes diagonal =
        placed(&(bs_strokes){&(bs_stroke){{{0, 0}, {page->width, page->height}}}, 1}, page, &place);
    *drawing = (bs_drawing){bs_format("%s%s", name, suffixes[flip]), page->source, page->width * place.scale,
                            page->height * place.scale, bs_bounds_of(&diagonal)};
    free(diagonal.at);
    BS_EACH(const bs_strokes, frame, page->frames) {
        bs_strokes strokes = placed(frame, page, &place);
        bs_merge_strokes(&strokes);
        *BS_APPEND(drawing->frames) = strokes;
    }
    BS_EACH(const bs_stroke_group, group, page->groups)
        *BS_APPEND(drawing->groups) = (bs_stroke_group){bs_format("%s", group->name), group->pattern,
                                                        placed(&group->strokes, page, &place)};
}

static void free_drawing(bs_drawing *drawing) {
    BS_EACH(bs_strokes, frame, drawing->frames)
        free(frame->at);
    BS_EACH(bs_stroke_group, group, drawing->groups) {
        free(group->name);
        free(group->strokes.at);
    }
    free(drawing->frames.at);
    free(drawing->groups.at);
    free(drawing->name);
}

// ---- Files ----

static size_t count_strokes(const bs_drawing *drawing) {
    size_t count = 0;
    BS_EACH(const bs_strokes, frame, drawing->frames)
        count += frame->count;
    return count;
}

static void note_root(void *context, const char *name, const char **attributes) {
    (void)attributes;
    bs_buffer_printf(XML_GetUserData(context), " %s ", bs_local_name(name));
    XML_StopParser(context, false);
}

static bool read_by_content(bs_line_reader *reader) {
    bs_buffer root = {0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &root);
    XML_UseParserAsHandlerArg(parser);
    XML_SetStartElementHandler(parser, note_root);
    XML_Parse(parser, bs_buffer_text(reader->contents), (int)reader->contents->size, true);
    XML_ParserFree(parser);
    const char *name = bs_buffer_text(&root), *text = bs_buffer_text(reader->contents);
    bool is_svg = strcmp(name, " svg ") == 0,
         is_vide = *name && strstr(" GFXVectorList VectorAnimation ", name),
         is_broken = !*name && text[strspn(text, " \t\r\n\xEF\xBB\xBF")] == '<';
    bs_buffer_free(&root);
    if (is_svg || is_vide || is_broken)
        return is_vide ? bs_read_vide(reader) : bs_read_svg(reader);
    return bs_bad_input(reader->diagnostics,
                        "%s: %s. Give a plain SVG, or a vector list or animation from Vide.", reader->path,
                        !reader->contents->size ? "the file is empty"
                        : bs_is_picture(reader->contents->data, reader->contents->size)
                            ? "a beam cannot draw a bitmap"
                        : strncmp(text, "\x1F\x8B", 2) == 0 ? "the file is compressed"
                                                            : "not line art");
}

static char *name_of(const char *path, const bs_settings *settings) {
    char *stem =
        bs_is_standard_stream(path) ? bs_format("art") : bs_path_with_extension(bs_path_name(path), "");
    char *name =
        bs_symbol_from(settings && bs_setting(settings, "name") ? bs_setting(settings, "name") : stem);
    free(stem);
    return name;
}

static bool add_file(bs_line_reader *reader, const char *name, const bs_settings *settings,
                     bs_line_art *art) {
    placing place = {0};
    unsigned copies = 1, unused = 0;
    if (!read_options(settings, reader) ||
        !bs_read_flips(settings, "flip", &place.flip, &unused, reader->diagnostics) ||
        !bs_read_flips(settings, "also-flip", &unused, &copies, reader->diagnostics) ||
        !read_by_content(reader))
        return false;
    place.scale = bs_line_scale(reader);
    art->tolerance = reader->tolerance;
    if (count_strokes(&reader->drawing))
        reader->advice = "All that it draws is off the page: check the viewBox.";
    clip_to_page(reader);
    if (!count_strokes(&reader->drawing))
        return bs_bad_input(reader->diagnostics, "%s: has no visible strokes.%s%s", reader->path,
                            reader->advice ? " " : "", reader->advice ? reader->advice : "");
    if ((reader->cell[0] > 0 && !cut_sheet(reader)) || !read_origin(settings, reader, &place))
        return false;
    for (unsigned flip = 0; flip < 4; flip++)
        if (copies >> flip & 1)
            add_copy(&reader->drawing, name, flip, place, art);
    return true;
}

static bool add_named(const char *path, const char *name, const bs_buffer *contents,
                      const bs_settings *settings, bs_line_art *art, bs_diagnostics *diagnostics) {
    bs_line_reader reader = {path, contents, diagnostics, .table_patterns = &art->table_patterns,
                             .drawing.source = path};
    size_t frames = 0;
    BS_EACH(const bs_drawing, drawing, art->drawings)
        reader.strokes += count_strokes(drawing);
    if (!art->table_patterns.count && bs_setting(settings, "table")) {
        char *list = bs_format("%s", bs_setting(settings, "table")), *rest = list;
        for (const char *word; (word = bs_next_word(&rest, ","));)
            bs_strings_add(&art->table_patterns, "%s", word + strspn(word, " "));
        free(list);
    }
    bool good = add_file(&reader, name, settings, art);
    free_drawing(&reader.drawing);
    BS_EACH(const bs_drawing, drawing, art->drawings)
        frames += drawing->frames.count;
    return good && (frames <= BS_MOST_FRAMES ||
                    bs_bad_input(diagnostics, "%s: over the limit of 4,096 frames in all.", path));
}

bool bs_add_line_art(const char *path, const bs_buffer *contents, const bs_settings *settings,
                     bs_line_art *art, bs_diagnostics *diagnostics) {
    return add_named(path, "art", contents, settings, art, diagnostics);
}

bool bs_load_line_art(const bs_strings *inputs, const bs_settings *settings, bs_line_art *art,
                      bs_diagnostics *diagnostics) {
    bool good = true;
    for (size_t i = 0; good && i < inputs->count; i++) {
        bs_buffer contents = {0};
        char *name = name_of(inputs->at[i], inputs->count == 1 ? settings : NULL);
        good = bs_read_file(inputs->at[i], BS_MAX_SOURCE_BYTES, &contents, diagnostics) &&
               add_named(inputs->at[i], name, &contents, settings, art, diagnostics);
        free(name);
        bs_buffer_free(&contents);
    }
    for (size_t i = 0; good && i < art->drawings.count; i++)
        for (const bs_drawing *a = &art->drawings.at[i], *b = art->drawings.at; good && b < a; b++)
            good = strcmp(a->name, b->name) != 0 ||
                   bs_bad_input(diagnostics, "%s and %s would both be called %s. Rename one.", b->source,
                                a->source, a->name);
    return good;
}

void bs_line_art_free(bs_line_art *art) {
    BS_EACH(bs_drawing, drawing, art->drawings)
        free_drawing(drawing);
    free(art->drawings.at);
    bs_strings_free(&art->table_patterns);
}
