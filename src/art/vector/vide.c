// The vector lists and animations that the Vide IDE saves. Their coordinates are beam units, with y upwards.
#include "art/vector/readers.h"

#include "art/picture.h"

typedef struct {
    bs_line_reader *reader;
    XML_Parser parser;
    bs_buffer text;
    bs_stroke stroke;
    int end; // which vertex is open, or -1
    int pattern;
    size_t dashed;
    double reach; // the farthest coordinate
} vide;

static void refuse(vide *self, const char *what) {
    bs_report(self->reader->diagnostics, BS_BAD_INPUT, "%s:%lu: %s", self->reader->path,
              XML_GetCurrentLineNumber(self->parser), what);
    XML_StopParser(self->parser, false);
}

static void begin_element(void *context, const char *name, const char **attributes) {
    (void)attributes;
    vide *self = context;
    bs_drawing *drawing = &self->reader->drawing;
    bs_buffer_free(&self->text);
    if (strcmp(name, "GFXVectorList") == 0) {
        if (drawing->frames.count == BS_MOST_FRAMES)
            refuse(self, "over the limit of 4,096 frames.");
        (void)BS_APPEND(drawing->frames);
    } else if (strcmp(name, "GFXVector") == 0) {
        self->stroke = (bs_stroke){.brightness = BS_BRIGHTEST};
        self->pattern = 255;
    } else if (strcmp(name, "startVertex") == 0 || strcmp(name, "endVertex") == 0) {
        self->end = *name == 'e';
    }
}

static void add_text(void *context, const char *text, int length) {
    bs_buffer_add(&((vide *)context)->text, text, (size_t)length);
}

static double number(vide *self) {
    const char *text = bs_buffer_text(&self->text);
    char *end;
    double value = strtod(text, &end);
    if (end != text && !end[strspn(end, " \t\n")] && fabs(value) <= 1e6)
        return value;
    refuse(self, "a number up to a million is expected here.");
    return 0;
}

static void end_vector(vide *self) {
    bs_drawing *drawing = &self->reader->drawing;
    if (!self->pattern || self->stroke.brightness <= 0 || !drawing->frames.count)
        return;
    self->dashed += (self->pattern & 255) != 255;
    for (int end = 0; end < 2; end++)
        self->reach = fmax(self->reach, fmax(fabs(self->stroke.ends[end].x), fabs(self->stroke.ends[end].y)));
    if (!bs_add_stroke(self->reader, &drawing->frames.at[drawing->frames.count - 1], self->stroke))
        XML_StopParser(self->parser, false);
}

static void end_element(void *context, const char *name) {
    vide *self = context;
    if (self->end >= 0 && strcmp(name, "x") == 0)
        self->stroke.ends[self->end].x = number(self);
    else if (self->end >= 0 && strcmp(name, "y") == 0)
        self->stroke.ends[self->end].y = -number(self);
    else if (strcmp(name, "startVertex") == 0 || strcmp(name, "endVertex") == 0)
        self->end = -1;
    else if (strcmp(name, "pattern") == 0)
        self->pattern = (int)number(self);
    else if (strcmp(name, "intensity") == 0)
        self->stroke.brightness = (int)fmin(number(self), BS_BRIGHTEST);
    else if (strcmp(name, "GFXVector") == 0)
        end_vector(self);
}

bool bs_read_vide(bs_line_reader *reader) {
    if (reader->layers || reader->frame_pattern || reader->table_patterns->count || reader->cell[0] > 0)
        return bs_bad_usage(reader->diagnostics,
                            "%s: a Vide file has frames of its own, and no groups. Drop --layers, --groups, "
                            "--frame and --table.",
                            reader->path);
    vide self = {reader, XML_ParserCreate(NULL), .end = -1};
    XML_SetUserData(self.parser, &self);
    XML_SetElementHandler(self.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(self.parser, add_text);
    bool good = bs_parse_xml(reader, self.parser);
    bs_buffer_free(&self.text);
    if (self.dashed)
        bs_warn(reader->diagnostics, "%s: %zu vectors have a pattern, and are drawn solid.", reader->path,
                self.dashed);
    // There is no page, so take the least square about the origin that holds every frame.
    double reach = fmax(self.reach, 0.5);
    reader->drawing.width = reader->drawing.height = 2 * reach;
    reader->corner = (bs_point){-reach, -reach};
    bool unscaled = reader->size == 0 && reader->scale == 0;
    if (unscaled && reach <= -INT8_MIN)
        reader->scale = 1;
    else if (unscaled)
        bs_warn(reader->diagnostics,
                "%s: reaches %g units from its origin, and is shrunk to fit the screen. --scale 1 keeps its "
                "size.",
                reader->path, reach);
    BS_EACH(bs_strokes, frame, reader->drawing.frames)
        BS_EACH(bs_stroke, stroke, *frame)
            for (int end = 0; end < 2; end++)
                stroke->ends[end] = (bs_point){stroke->ends[end].x + reach, stroke->ends[end].y + reach};
    return good;
}
