// SVG. The file is first copied without whatever could reach another file or make pixels, and with an id
// on every group. librsvg then draws the copy, whole or a group at a time.
#include "art/picture.h"
#include "art/vector/css.h"
#include "art/vector/script.h"
#include "art/vector/svg/renderer.h"
#include "base/system.h"
#include "base/text.h"

enum { DEEPEST = 200, MOST_SCRIPT = 16 << 20, MOST_ELEMENTS = 100000, NO_PARENT = -1 };

// Each is left out with all that it holds. The advice is for a file that has nothing else.
#define TEXT_ADVICE "Convert its text to paths: in Inkscape, Path > Object to Path."
static const struct {
    const char *element, *message, *advice;
} undrawable[] = {
    {"image", "a bitmap cannot be drawn. Trace it with strokes",
     "Trace its bitmap: in Inkscape, Path > Trace Bitmap."},
    {"text", "text cannot be drawn. Convert it to paths", TEXT_ADVICE},
    {"flowRoot", "text cannot be drawn. Convert it to paths", TEXT_ADVICE},
    {"foreignObject", "a foreign object cannot be drawn", "Redraw its foreign object as paths."},
    {"include", "another file is not read", "Copy the shapes of the file that it includes into it."},
    {"filter", "a filter is ignored"},
    {"mask", "a mask is ignored"},
    {"pattern", "a pattern cannot be drawn", "Give its shapes a colour in place of their pattern."},
    {"use", "a reference to another file is not followed", "Copy the shapes that it refers to into it."},
    {"animate", "an animation is not played. Make each frame a layer"},
    {"animateTransform", "an animation is not played. Make each frame a layer"},
    {"animateMotion", "an animation is not played. Make each frame a layer"},
    {"set", "an animation is not played. Make each frame a layer"},
    {"script", "a script is not run", "If a script draws it, save what that drew as paths."},
};

typedef struct {
    char *id, *label;
    int64_t parent;
    size_t style_end; // the place in the copy where more style can be put
    size_t variables; // how many CSS variables were defined outside it
    bool holds_layers, is_layer, forced;
} element;

typedef struct {
    bs_line_reader *reader;
    XML_Parser parser;
    bs_buffer copy, script;
    BS_VECTOR(element) elements;
    int64_t open;
    int depth, skipping;
    bool warned[BS_COUNT(undrawable)], warned_of_path, by_illustrator;
    bs_css css;
    bs_buffer sheet; // the text of the <style> being read
    bool in_sheet;

    // What is put into the root's tag, and round its children, each time that the copy is opened.
    bs_buffer size; // its width and height as the file has them, or a viewBox of ours
    bool has_transform, is_measured;
    double transform[6];
    size_t children_end; // in the copy

    bs_strings empty_layers;
    const bs_svg_renderer *renderer;
    bs_svg_document document;
    size_t script_bytes;
    bs_script_losses losses;
} svg;

// ---- The copy ----

static const char *attribute(const char **attributes, const char *name) {
    for (; attributes[0] && attributes[1]; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}

static void add_escaped(bs_buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("<>&\"", text[i]))
            bs_buffer_printf(out, "&#%d;", text[i]);
        else
            bs_buffer_add(out, &text[i], 1);
    }
}

static bool refers_outside(const char **attributes) {
    for (; attributes[0] && attributes[1]; attributes += 2)
        if (strcmp(bs_local_name(*attributes), "href") == 0 &&
            attributes[1][strspn(attributes[1], " ")] != '#')
            return true;
    return false;
}

static void warn_at_line(const svg *self, const char *message) {
    bs_warn(self->reader->diagnostics, "%s:%lu: %s.", self->reader->path,
            XML_GetCurrentLineNumber(self->parser), message);
}

static bool is_undrawable(svg *self, const char *name, const char **attributes) {
    // No viewer shows these. The second is where Illustrator keeps its own data.
    if (strcmp(name, "metadata") == 0 ||
        (strcmp(name, "foreignObject") == 0 && attribute(attributes, "requiredExtensions")))
        return true;
    for (size_t i = 0; i < BS_COUNT(undrawable); i++) {
        if (strcmp(name, undrawable[i].element) != 0 || (*name == 'u' && !refers_outside(attributes)))
            continue;
        if (!self->warned[i])
            warn_at_line(self, undrawable[i].message);
        self->warned[i] = true;
        self->reader->advice = self->reader->advice ? self->reader->advice : undrawable[i].advice;
        return true;
    }
    return false;
}

// librsvg draws a path as far as its first mistake, and says nothing.
static void check_path(svg *self, const char *data) {
    if (!data || self->warned_of_path || !data[strspn(data, "MmZzLlHhVvCcSsQqTtAa0123456789eE+-., \t\r\n")])
        return;
    warn_at_line(self, "a path has a character that is no command or number, and is drawn only up to it");
    self->warned_of_path = true;
}

static void begin_root(svg *self, const char **attributes, char *style) {
    char *styled = bs_css_take(style, "transform");
    const char *transform = styled ? styled : attribute(attributes, "transform");
    self->by_illustrator = attribute(attributes, "xmlns:i");
    self->has_transform = transform && bs_css_read_transform(transform, self->transform);
    if (transform && !self->has_transform)
        warn_at_line(self, "the transform on the outermost <svg> cannot be read, and is ignored");
    free(styled);
    if (!attribute(attributes, "xmlns:xlink")) // SVG that was copied out of a web page has no need of it
        bs_buffer_printf(&self->copy, " xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
}

static void add_attribute(bs_buffer *out, const char *name, const char *value) {
    bs_buffer_printf(out, " %s=\"", name);
    add_escaped(out, value, strlen(value));
    bs_buffer_printf(out, "\"");
}

static void copy_attributes(svg *self, const char **attributes) {
    bool is_root = self->depth == 1, has_box = attribute(attributes, "viewBox");
    for (; attributes[0] && attributes[1]; attributes += 2) {
        const char *name = attributes[0], *value = attributes[1];
        bool is_length = strcmp(name, "width") == 0 || strcmp(name, "height") == 0;
        if (strcmp(name, "style") == 0 || (is_root && strcmp(name, "transform") == 0))
            continue;
        if (is_root && is_length && has_box) // which alone is to set the page
            continue;
        if (strcmp(name, "transform-origin") == 0)
            bs_add_once(&self->css.notes, "CSS's transform-origin is ignored");
        bool is_styling = strchr(value, '(') && !strchr(name, ':') && !bs_starts_with(name, "data-") &&
                          strcmp(name, "id") != 0;
        char *resolved = is_styling ? bs_css_resolve(&self->css, value) : NULL;
        bool sets_page = is_root && (is_length || strcmp(name, "viewBox") == 0);
        add_attribute(sets_page ? &self->size : &self->copy, name, resolved ? resolved : value);
        free(resolved);
    }
}

// Illustrator puts its layers in a group inside a <switch>, and librsvg draws no single element of a switch.
static const char *copied_name(const svg *self, const char *name) {
    return self->by_illustrator && self->depth == 2 && strcmp(name, "switch") == 0 ? "g" : name;
}

static void begin_element(void *context, const char *name, const char **attributes) {
    svg *self = context;
    if (++self->depth > DEEPEST || self->elements.count == MOST_ELEMENTS) {
        bs_report(self->reader->diagnostics, BS_BAD_INPUT,
                  "%s:%lu: over the limit of 100,000 elements, nested %d deep.", self->reader->path,
                  XML_GetCurrentLineNumber(self->parser), DEEPEST);
        XML_StopParser(self->parser, false);
    }
    if (self->skipping || is_undrawable(self, bs_local_name(name), attributes)) {
        self->skipping++;
        return;
    }
    const char *id = attribute(attributes, "id"), *label = attribute(attributes, "inkscape:label");
    const char *typed_style = attribute(attributes, "style");
    size_t variables = self->css.variables.count;
    bs_css_define(&self->css, typed_style ? typed_style : "");
    char *style = bs_css_resolve(&self->css, typed_style ? typed_style : "");
    self->in_sheet = strcmp(bs_local_name(name), "style") == 0;
    bool is_group = strcmp(bs_local_name(name), "g") == 0,
         is_outermost = self->open != NO_PARENT && self->elements.at[self->open].holds_layers,
         is_wrapper = copied_name(self, name) != name || attribute(attributes, "i:extraneous");
    element made = {.id = id                  ? bs_format("%s", id)
                          : is_group || label ? bs_format("blitsmith-%zu", self->elements.count)
                                              : NULL,
                    .label = label ? bs_format("%s", label) : NULL,
                    .parent = self->open,
                    .variables = variables,
                    .holds_layers = self->depth == 1 || (is_outermost && is_wrapper),
                    .is_layer = is_group && is_outermost && !is_wrapper};
    if (strcmp(bs_local_name(name), "path") == 0)
        check_path(self, attribute(attributes, "d"));
    bs_buffer_printf(&self->copy, "<%s", copied_name(self, name));
    copy_attributes(self, attributes);
    if (self->depth == 1)
        begin_root(self, attributes, style);
    if (!id && made.id)
        bs_buffer_printf(&self->copy, " id=\"%s\"", made.id);
    bs_buffer_printf(&self->copy, " style=\"");
    add_escaped(&self->copy, style, strlen(style));
    free(style);
    made.style_end = self->copy.size;
    bs_buffer_printf(&self->copy, "\">");
    self->open = (int64_t)self->elements.count;
    *BS_APPEND(self->elements) = made;
}

static void end_sheet(svg *self) {
    char *sheet = bs_css_resolve(&self->css, bs_buffer_text(&self->sheet));
    add_escaped(&self->copy, sheet, strlen(sheet));
    free(sheet);
    bs_buffer_free(&self->sheet);
    self->in_sheet = false;
}

static void end_element(void *context, const char *name) {
    svg *self = context;
    if (self->skipping) {
        self->skipping--;
    } else {
        end_sheet(self);
        bs_css_forget(&self->css, self->elements.at[self->open].variables);
        if (self->depth == 1)
            self->children_end = self->copy.size;
        bs_buffer_printf(&self->copy, "</%s>", copied_name(self, name));
        self->open = self->elements.at[self->open].parent;
    }
    self->depth--;
}

static void add_text(void *context, const char *text, int length) {
    svg *self = context;
    if (self->in_sheet)
        bs_buffer_add(&self->sheet, text, (size_t)length);
    else if (!self->skipping)
        add_escaped(&self->copy, text, (size_t)length);
}

static bool make_copy(svg *self) {
    // A sheet may come after what it styles, so the variables are found first, in the text as it stands.
    bs_css_define(&self->css, bs_buffer_text(self->reader->contents));
    self->css.in_file = self->css.variables.count;
    self->parser = XML_ParserCreate(NULL);
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, begin_element, end_element);
    XML_SetCharacterDataHandler(self->parser, add_text);
    bool good = bs_parse_xml(self->reader, self->parser);
    BS_EACH(char *, note, self->css.notes)
        bs_warn(self->reader->diagnostics, "%s: %s.", self->reader->path, *note);
    return good;
}

// ---- Drawing ----

static bool renderer_failed(const svg *self) {
    const char *error = self->document.error;
    return bs_bad_input(self->reader->diagnostics, "%s: cannot be drawn: %.*s.", self->reader->path,
                        (int)strcspn(error, "\n"), error);
}

static void add_matrix(bs_buffer *text, const double m[6]) {
    bs_buffer_printf(text, " transform=\"matrix(%.12g %.12g %.12g %.12g %.12g %.12g)\"", m[0], m[1], m[2],
                     m[3], m[4], m[5]);
}

// Opens the copy, with the forced elements shown even if the file hides them. The root's own transform is
// kept for the turn that script.h explains, so the file's goes on a group round the root's children.
static bool open_copy(svg *self, bool turned) {
    bs_buffer text = {0};
    size_t done = 0;
    BS_EACH(const element, each, self->elements) {
        bs_buffer_add(&text, self->copy.data + done, each->style_end - done);
        bs_buffer_printf(&text, "%s\"",
                         each->forced ? ";display:inline !important;visibility:visible !important" : "");
        done = each->style_end + strlen("\">");
        bool is_root = each == self->elements.at;
        if (is_root)
            bs_buffer_printf(&text, "%s", bs_buffer_text(&self->size));
        if (is_root && turned)
            add_matrix(&text, (const double[]){BS_TURN_COS, BS_TURN_SIN, -BS_TURN_SIN, BS_TURN_COS, 0, 0});
        if (is_root && self->has_transform) {
            bs_buffer_printf(&text, "><g");
            add_matrix(&text, self->transform);
        }
        bs_buffer_printf(&text, ">");
    }
    bs_buffer_add(&text, self->copy.data + done, self->children_end - done);
    bs_buffer_printf(&text, "%s%s", self->has_transform ? "</g>" : "",
                     bs_buffer_text(&self->copy) + self->children_end);
    self->renderer->close(&self->document);
    bool good = self->renderer->open(&self->document, text.data, text.size) || renderer_failed(self);
    bs_buffer_free(&text);
    return good;
}

static bool has_size(const bs_svg_document *document) {
    return fmin(document->width, document->height) > 1e-6 && fmax(document->width, document->height) < 1e9;
}

static bool fit_page_to_art(svg *self) {
    bs_svg_document *document = &self->document;
    bs_buffer_free(&self->size);
    if (!open_copy(self, false) || !(self->renderer->measure(document) || renderer_failed(self)))
        return false;
    const double margin = 1.0 / 256; // what cairo may round away
    bs_buffer_printf(&self->size, " viewBox=\"%.12g %.12g %.12g %.12g\"", document->left - margin,
                     document->top - margin, document->width + 2 * margin, document->height + 2 * margin);
    return true;
}

// Browsers apply the root's transform about the middle of the page, and editors about the origin. One that
// only turns or mirrors, as icon sites write it, would throw the art off the page unless it is the first.
static void centre_transform(svg *self) {
    const bs_svg_document *page = &self->document;
    double *m = self->transform, x = page->left + page->width / 2, y = page->top + page->height / 2;
    bool only_scales = m[0] > 0 && m[3] > 0 && fabs(m[1]) + fabs(m[2]) < 1e-9;
    if (only_scales || fabs(m[4]) + fabs(m[5]) > 1e-9)
        return;
    m[4] = x - m[0] * x - m[2] * y;
    m[5] = y - m[1] * x - m[3] * y;
}

// The page is settled the first time, so that frames and tables have the same one.
static bool open_document(svg *self) {
    const bs_svg_document *document = &self->document;
    if (!open_copy(self, true))
        return false;
    bool changes = !self->is_measured && (!has_size(document) || self->has_transform);
    self->is_measured = true;
    if (changes && has_size(document))
        centre_transform(self);
    else if (changes && !fit_page_to_art(self))
        return false;
    if (changes && !open_copy(self, true))
        return false;
    self->reader->drawing.width = document->width;
    self->reader->drawing.height = document->height;
    self->reader->corner = (bs_point){document->left, document->top};
    return has_size(document) ||
           bs_bad_input(self->reader->diagnostics,
                        "%s: is over a thousand million units wide. Scale it down.", self->reader->path);
}

static bool take_script(void *context, const void *script, size_t size) {
    svg *self = context;
    bs_buffer_add(&self->script, script, size);
    self->script_bytes += size;
    return self->script_bytes <= MOST_SCRIPT;
}

static bool draw(svg *self, const char *id, bs_strokes *strokes) {
    bool good = self->renderer->render(&self->document, id, take_script, self);
    if (self->script_bytes > MOST_SCRIPT)
        good = bs_bad_input(self->reader->diagnostics, "%s: is far over the limit of 20,000 segments.",
                            self->reader->path);
    else if (!good)
        renderer_failed(self);
    good = good && (!self->script.size ||
                    bs_read_script(self->reader, (char *)self->script.data, strokes, &self->losses));
    bs_buffer_free(&self->script);
    return good;
}

// A pattern is a name, or has a star and is matched as a shell would. Inkscape's label counts before the id.
static const char *name_matching(const element *each, const char *pattern) {
    const char *const names[] = {each->label, each->id};
    for (size_t i = 0; i < BS_COUNT(names); i++)
        if (names[i] && (strchr(pattern, '*') ? bs_matches(pattern, names[i], BS_AS_A_SHELL)
                                              : strcmp(pattern, names[i]) == 0))
            return names[i];
    return NULL;
}

// Marks what the pattern names, with all that it lies in, to be shown. What lies in a match is part of it.
static bool force_matches(svg *self, const char *pattern, const char *option, bool *matches) {
    element *elements = self->elements.at;
    size_t count = 0;
    for (size_t i = 0; i < self->elements.count; i++) {
        elements[i].forced = false;
        matches[i] = i && name_matching(&elements[i], pattern);
        for (int64_t outer = elements[i].parent; matches[i] && outer != NO_PARENT;
             outer = elements[outer].parent)
            matches[i] = !matches[outer];
        for (int64_t outer = (int64_t)i; matches[i] && outer != NO_PARENT; outer = elements[outer].parent)
            elements[outer].forced = true;
        count += matches[i];
    }
    // One of several drawings may well have no group of a family.
    if (!count && strcmp(option, "table") == 0 && strchr(pattern, '*'))
        bs_warn(self->reader->diagnostics,
                "%s: no group has an id or label like \"%s\", so its table is empty.", self->reader->path,
                pattern);
    else if (!count || count > BS_MOST_FRAMES)
        return bs_bad_input(self->reader->diagnostics, "%s: %s has the id or label \"%s\". Check --%s.",
                            self->reader->path, count ? "over 4,096 groups each" : "no group", pattern,
                            option);
    return open_document(self);
}

static bool draw_frames(svg *self, bool *matches) {
    bs_line_reader *reader = self->reader;
    bs_drawing *drawing = &reader->drawing;
    if (!(reader->frame_pattern ? force_matches(self, reader->frame_pattern, "groups", matches)
                                : open_document(self)))
        return false;
    if (!reader->layers && !reader->frame_pattern)
        return draw(self, NULL, BS_APPEND(drawing->frames));
    size_t layers = 0;
    for (size_t i = 0; i < self->elements.count; i++) {
        const element *each = &self->elements.at[i];
        if (!(reader->layers ? each->is_layer : matches[i]))
            continue;
        if (++layers > BS_MOST_FRAMES)
            return bs_bad_input(reader->diagnostics, "%s: is over the limit of 4,096 frames.", reader->path);
        bs_strokes *frame = BS_APPEND(drawing->frames);
        if (!draw(self, each->id, frame))
            return false;
        if (reader->layers && !frame->count) {
            bs_strings_add(&self->empty_layers, "%s", each->label ? each->label : each->id);
            free(frame->at);
            *frame = (bs_strokes){0};
            drawing->frames.count--;
        }
    }
    return layers ||
           bs_bad_input(reader->diagnostics,
                        "%s: has no layers. Drop --layers, or put each frame in a group.", reader->path);
}

static bool has_strokes(const bs_drawing *drawing) {
    BS_EACH(const bs_strokes, frame, drawing->frames)
        if (frame->count)
            return true;
    return false;
}

// A file with no strokes has no other reading than the edges of its fills.
static bool draw_strokes_or_edges(svg *self, bool *matches) {
    bs_line_reader *reader = self->reader;
    bs_drawing *drawing = &reader->drawing;
    if (!draw_frames(self, matches))
        return false;
    if (has_strokes(drawing) || !(self->losses.fills || self->losses.backdrops))
        return true;
    if (!reader->outline)
        bs_warn(reader->diagnostics,
                "%s: has only fills, so their edges are drawn. --outline says so, and ends this note.",
                reader->path);
    reader->outline = true;
    reader->outlines_backdrops = !self->losses.fills;
    BS_EACH(bs_strokes, frame, drawing->frames) {
        free(frame->at);
        *frame = (bs_strokes){0};
    }
    drawing->frames.count = 0;
    bs_strings_free(&self->empty_layers);
    self->losses = (bs_script_losses){0};
    self->script_bytes = 0;
    return draw_frames(self, matches);
}

static bool draw_tables(svg *self, bool *matches) {
    bs_line_reader *reader = self->reader;
    bool good = true, outline = reader->outline;
    for (size_t pattern = 0; good && pattern < reader->table_patterns->count; pattern++) {
        const char *text = reader->table_patterns->at[pattern];
        good = force_matches(self, text, "table", matches);
        for (size_t i = 0; good && i < self->elements.count; i++) {
            if (!matches[i])
                continue;
            bs_stroke_group *group = BS_APPEND(reader->drawing.groups);
            *group = (bs_stroke_group){bs_format("%s", name_matching(&self->elements.at[i], text)), pattern};
            // A region for collisions is often a filled shape.
            for (int attempt = 0; good && attempt < 2 && !group->strokes.count; attempt++) {
                reader->outline = attempt;
                good = draw(self, self->elements.at[i].id, &group->strokes);
            }
        }
    }
    reader->outline = outline;
    return good;
}

static void warn_of_losses(const svg *self) {
    const bs_line_reader *reader = self->reader;
    const bs_script_losses *losses = &self->losses;
    if (losses->fills)
        bs_warn(reader->diagnostics,
                "%s: %zu fill%s cannot be drawn, the first at (%.4g, %.4g). Use strokes, "
                "or pass --outline.",
                reader->path, losses->fills, losses->fills == 1 ? "" : "s",
                losses->first_fill.x + reader->corner.x, losses->first_fill.y + reader->corner.y);
    BS_EACH(char *, layer, self->empty_layers)
        bs_warn(reader->diagnostics, "%s: the layer \"%s\" shows no strokes, so it is no frame. %s",
                reader->path, *layer,
                losses->fills ? "--outline takes its fills, and --groups a hidden layer."
                              : "--groups takes hidden ones too.");
}

bool bs_read_svg(bs_line_reader *reader) {
    const char *reason;
    svg self = {.reader = reader,
                .open = NO_PARENT,
                .renderer = bs_load_module(BS_SVG_MODULE, BS_SVG_SYMBOL, &reason)};
    if (!self.renderer)
        return bs_bad_input(reader->diagnostics,
                            "%s: SVG needs librsvg. Install librsvg2-dev and build again. (%s)", reader->path,
                            reason);
    bool good = make_copy(&self), *matches = bs_alloc(self.elements.count + 1, sizeof *matches);
    good = good && draw_strokes_or_edges(&self, matches);
    if (!reader->advice)
        reader->advice = "Nothing in it is painted and shown. --groups takes hidden groups too.";
    warn_of_losses(&self);
    good = good && draw_tables(&self, matches);
    self.renderer->close(&self.document);
    BS_EACH(element, each, self.elements) {
        free(each->id);
        free(each->label);
    }
    free(self.elements.at);
    free(matches);
    bs_buffer_free(&self.copy);
    bs_buffer_free(&self.sheet);
    bs_buffer_free(&self.size);
    bs_strings_free(&self.empty_layers);
    bs_css_free(&self.css);
    return good;
}
