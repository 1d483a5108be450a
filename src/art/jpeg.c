// JPEG in, through libjpeg. A camera saves a photograph as its sensor lay, and notes in Exif which way is up.
#include "art/formats.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { MOST_SCANS = 100, EXIF_MARKER = JPEG_APP0 + 1, ORIENTATION_TAG = 0x112 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    char cause[JMSG_LENGTH_MAX];
} decoder;

static void give_up(j_common_ptr jpeg) {
    decoder *decode = jpeg->client_data;
    jpeg->err->format_message(jpeg, decode->cause);
    longjmp(decode->escape, 1);
}

// After most warnings libjpeg carries on with grey in place of what is missing. These do no harm.
static void heed_warning(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        give_up(jpeg);
}

// Each scan goes over the whole picture, and a few bytes can ask for one.
static void count_scans(j_common_ptr jpeg) {
    decoder *decode = jpeg->client_data;
    if (decode->jpeg.input_scan_number <= MOST_SCANS)
        return;
    snprintf(decode->cause, sizeof decode->cause, "it is over the limit of %d scans", MOST_SCANS);
    longjmp(decode->escape, 1);
}

static uint32_t take_number(bs_reader *in, int size, bool big_endian) {
    return big_endian ? bs_take_be(in, size) : bs_take_le(in, size);
}

// From 1 to 8, as Exif numbers them.
static unsigned read_orientation(const struct jpeg_decompress_struct *jpeg) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length < 14 || memcmp(marker->data, "Exif\0", 6) != 0)
            continue;
        bs_reader tiff = {.data = marker->data + 6, .left = marker->data_length - 6}, header = tiff;
        bool big_endian = *bs_take(&header, 4) == 'M';
        bs_take(&tiff, take_number(&header, 4, big_endian));
        for (uint32_t entries = take_number(&tiff, 2, big_endian); entries > 0 && !tiff.overrun; entries--) {
            uint32_t tag = take_number(&tiff, 2, big_endian);
            bs_take(&tiff, 6);
            uint32_t value = take_number(&tiff, 2, big_endian);
            bs_take(&tiff, 2);
            if (tag == ORIENTATION_TAG && value >= 1 && value <= 8)
                return value;
        }
    }
    return 1;
}

static uint32_t colour_of(const struct jpeg_decompress_struct *jpeg, const JSAMPLE *sample) {
    // Adobe's programs store CMYK as the light that each ink leaves.
    unsigned invert = jpeg->saw_Adobe_marker ? 0 : 255;
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++)
        rgb =
            rgb << 8 | (jpeg->out_color_space == JCS_CMYK ? (sample[i] ^ invert) * (sample[3] ^ invert) / 255
                                                          : sample[jpeg->output_components == 1 ? 0 : i]);
    return BS_OPAQUE | rgb;
}

static bool read_pixels(struct jpeg_decompress_struct *jpeg, const bs_decoding *file) {
    unsigned orientation = read_orientation(jpeg);
    bool swapped = orientation >= 5;
    bool mirrored = orientation % 4 >= 2, upside_down = (orientation - 1) % 4 >= 2;
    if (!bs_begin_picture(file, swapped ? jpeg->image_height : jpeg->image_width,
                          swapped ? jpeg->image_width : jpeg->image_height, 1, false))
        return false;
    bs_picture *picture = file->picture;
    picture->is_lossy = true;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * 4, 1);
    for (int line = 0; line < (int)jpeg->output_height; line++) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (int column = 0; column < (int)jpeg->output_width; column++) {
            int x = swapped ? line : column, y = swapped ? column : line;
            x = mirrored ? picture->width - 1 - x : x;
            y = upside_down ? picture->height - 1 - y : y;
            picture->pixels[bs_pixel_number(picture, 0, x, y)] =
                colour_of(jpeg, *row + column * jpeg->output_components);
        }
    }
    return true;
}

static bool decode_or_escape(decoder *decode, const bs_decoding *file) {
    struct jpeg_decompress_struct *jpeg = &decode->jpeg;
    if (setjmp(decode->escape))
        return bs_damaged(file, "JPEG", decode->cause);
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decode->progress;
    jpeg_mem_src(jpeg, file->data, file->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN)
        return bs_damaged(file, "JPEG", "its colours are not grey, RGB or CMYK");
    return read_pixels(jpeg, file);
}

bool bs_decode_jpeg(const bs_decoding *file) {
    decoder decode = {.progress.progress_monitor = count_scans};
    decode.jpeg.err = jpeg_std_error(&decode.errors);
    decode.jpeg.client_data = &decode;
    decode.errors.error_exit = give_up;
    decode.errors.emit_message = heed_warning;
    bool decoded = decode_or_escape(&decode, file);
    jpeg_destroy_decompress(&decode.jpeg);
    return decoded;
}
