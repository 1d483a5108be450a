// GIF in, through giflib. Each frame is the picture as a browser would show it at that moment.
#include "art/formats.h"

#include <gif_lib.h>

typedef struct {
    const bs_decoding *file;
    bs_reader input;
    GifFileType *gif;
    GraphicsControlBlock control; // of the image that comes next
    size_t frames;                // met so far
    int width, height;            // the canvas, grown to hold every image
    bool drawing;                 // false while the frames are only being counted
    bool one_palette;
    GifPixelType *row;
} gif_walk;

static int feed(GifFileType *gif, GifByteType *to, int size) {
    const uint8_t *from = bs_take(gif->UserData, (size_t)size);
    if (from)
        memcpy(to, from, (size_t)size);
    return from ? size : 0;
}

static bool damaged(const gif_walk *walk, int error) {
    const char *cause = GifErrorString(error);
    return bs_damaged(walk->file, "GIF", cause ? cause : "unknown cause");
}

static bool succeeded(const gif_walk *walk, int result) {
    return result == GIF_OK || damaged(walk, walk->gif->Error);
}

static bool read_extension(gif_walk *walk) {
    int code;
    GifByteType *block;
    bool good = succeeded(walk, DGifGetExtension(walk->gif, &code, &block));
    if (good && block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &walk->control);
    while (good && block)
        good = succeeded(walk, DGifGetExtensionNext(walk->gif, &block));
    return good;
}

static bool skip_image(gif_walk *walk) {
    const GifImageDesc *image = &walk->gif->Image;
    walk->width = BS_MAX(walk->width, image->Left + image->Width);
    walk->height = BS_MAX(walk->height, image->Top + image->Height);
    int size;
    GifByteType *block;
    bool good = succeeded(walk, DGifGetCode(walk->gif, &size, &block));
    while (good && block)
        good = succeeded(walk, DGifGetCodeNext(walk->gif, &block));
    return good;
}

static uint32_t colour_of(const ColorMapObject *map, int index) {
    GifColorType entry = map->Colors[index];
    return BS_OPAQUE | (uint32_t)entry.Red << 16 | (uint32_t)entry.Green << 8 | entry.Blue;
}

static void note_palette(gif_walk *walk, const ColorMapObject *map) {
    bs_picture *picture = walk->file->picture;
    for (int i = 0; i < map->ColorCount && walk->frames == 0; i++)
        picture->palette[picture->palette_size++] =
            colour_of(map, i) & (i == walk->control.TransparentColor ? BS_RGB : UINT32_MAX);
}

static bool draw_row(gif_walk *walk, const ColorMapObject *map, size_t start) {
    bs_picture *picture = walk->file->picture;
    GifPixelType *row = walk->row;
    if (!succeeded(walk, DGifGetLine(walk->gif, row, walk->gif->Image.Width)))
        return false;
    for (size_t x = 0; x < (size_t)walk->gif->Image.Width; x++) {
        if (row[x] == walk->control.TransparentColor)
            continue;
        if (row[x] >= map->ColorCount)
            return bs_damaged(walk->file, "GIF", "an index lies beyond the palette");
        picture->pixels[start + x] = colour_of(map, row[x]);
        picture->indices[start + x] = row[x];
        walk->one_palette &= (picture->palette[row[x]] | BS_OPAQUE) == colour_of(map, row[x]);
    }
    return true;
}

// Draws on the current frame, and leaves the next one as this image's disposal says.
static bool draw_image(gif_walk *walk) {
    static const int first_rows[4] = {0, 4, 2, 1}, row_steps[4] = {8, 8, 4, 2};
    bs_picture *picture = walk->file->picture;
    const GifImageDesc *image = &walk->gif->Image;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : walk->gif->SColorMap;
    if (!map)
        return damaged(walk, D_GIF_ERR_NO_COLOR_MAP);
    note_palette(walk, map);
    // Delays are in hundredths of a second. Browsers take 0 and 1 to mean that none was chosen.
    picture->durations[walk->frames] = walk->control.DelayTime > 1 ? 10 * walk->control.DelayTime : 0;
    size_t width = (size_t)picture->width, area = width * (size_t)picture->height,
           start = walk->frames * area;
    size_t corner = start + (size_t)image->Top * width + (size_t)image->Left;
    bool more = (int)walk->frames + 1 < picture->frames;
    int disposal = walk->control.DisposalMode;
    if (more && disposal == DISPOSE_PREVIOUS)
        bs_copy_to_next_frame(picture, (int)walk->frames);
    for (int pass = 0; pass < (image->Interlace ? 4 : 1); pass++)
        for (int y = first_rows[pass]; y < image->Height; y += image->Interlace ? row_steps[pass] : 1)
            if (!draw_row(walk, map, corner + (size_t)y * width))
                return false;
    if (more && disposal != DISPOSE_PREVIOUS)
        bs_copy_to_next_frame(picture, (int)walk->frames);
    for (size_t y = 0; more && disposal == DISPOSE_BACKGROUND && y < (size_t)image->Height; y++)
        memset(&picture->pixels[corner + area + y * width], 0,
               (size_t)image->Width * sizeof *picture->pixels);
    return true;
}

static bool read_image(gif_walk *walk) {
    if (!succeeded(walk, DGifGetImageHeader(walk->gif)))
        return false;
    if (walk->gif->Image.Width <= 0 || walk->gif->Image.Height <= 0)
        return bs_damaged(walk->file, "GIF", "an image has no size");
    return walk->drawing ? draw_image(walk) : skip_image(walk);
}

static bool walk_file(gif_walk *walk) {
    static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    int error;
    walk->input = (bs_reader){.data = walk->file->data, .left = walk->file->size};
    walk->gif = DGifOpen(&walk->input, feed, &error);
    if (!walk->gif)
        return damaged(walk, error);
    walk->width = walk->gif->SWidth;
    walk->height = walk->gif->SHeight;
    walk->control = no_control;
    bool good = true;
    for (GifRecordType record = UNDEFINED_RECORD_TYPE; good && record != TERMINATE_RECORD_TYPE;) {
        good = succeeded(walk, DGifGetRecordType(walk->gif, &record));
        if (good && record == EXTENSION_RECORD_TYPE)
            good = read_extension(walk);
        if (good && record == IMAGE_DESC_RECORD_TYPE) {
            good = read_image(walk);
            walk->control = no_control;
            walk->frames++;
        }
    }
    DGifCloseFile(walk->gif, &error);
    return good;
}

bool bs_decode_gif(const bs_decoding *file) {
    gif_walk count = {.file = file}, draw = {.file = file, .drawing = true, .one_palette = true};
    if (!walk_file(&count) ||
        !bs_begin_picture(file, (uint32_t)count.width, (uint32_t)count.height, count.frames, true))
        return false;
    file->picture->durations = bs_alloc(count.frames, sizeof *file->picture->durations);
    draw.row = bs_alloc((size_t)count.width, sizeof *draw.row);
    bool drawn = walk_file(&draw);
    free(draw.row);
    if (!drawn)
        return false;
    // Optimisers give later frames a transparent index that only means "unchanged".
    bs_picture *picture = file->picture;
    for (int i = 0; i < picture->palette_size; i++)
        picture->has_transparency |= !(picture->palette[i] & BS_OPAQUE);
    for (size_t i = 0; i < bs_picture_pixels(picture); i++)
        picture->has_transparency |= !picture->pixels[i];
    if (!draw.one_palette)
        bs_drop_indices(picture);
    return true;
}
