// Swatches may be in other colour models. Those that need no colour profile are converted by the plain
// formulas.
#include "art/swatches.h"

#include <ctype.h>
#include <math.h>

enum { ACT_ENTRIES = 256, ACT_BYTES = 3 * ACT_ENTRIES, ACT_TRAILER = 4 };

// Each reader gives what is wrong, or NULL.
static const char *const damaged = "is cut off or damaged. Save it again";
static const char *const not_rgb = "has a swatch that is not RGB, HSB, CMYK or grey. Convert it to RGB";

static bool has_mark(const bs_buffer *file, size_t offset, const char *mark) {
    return file->size >= offset + 4 && memcmp(file->data + offset, mark, 4) == 0;
}

static bool is_riff(const bs_buffer *file) {
    return has_mark(file, 0, "RIFF") && has_mark(file, 8, "PAL ");
}

// It has no mark but its version, so its length must be just right too.
static bool is_aco(const bs_buffer *file) {
    bs_reader in = {.data = file->data, .left = file->size};
    uint32_t version = bs_take_be(&in, 2), count = bs_take_be(&in, 2);
    if (!count || (version != 1 && version != 2))
        return false;
    for (uint32_t i = 0; i < count && !in.overrun; i++) {
        bs_take(&in, 10);
        bs_take(&in, version == 2 ? 2 * (size_t)bs_take_be(&in, 4) : 0);
    }
    if (in.overrun || !in.left)
        return !in.overrun;
    return version == 1 ? bs_take_be(&in, 4) == (2u << 16 | count)
                        : in.left >= 4 && memcmp(in.data, "8BIM", 4) == 0;
}

static bool is_act(const bs_buffer *file) {
    if (file->size != ACT_BYTES && file->size != ACT_BYTES + ACT_TRAILER)
        return false;
    for (size_t i = 0; i < file->size; i++)
        if ((iscntrl(file->data[i]) && !isspace(file->data[i])) || file->data[i] == 0xFF)
            return true;
    return false;
}

bool bs_is_swatch_file(const bs_buffer *file) {
    return is_riff(file) || has_mark(file, 0, "ASEF") || is_aco(file) || is_act(file);
}

static const char *from_act(bs_reader in, bs_colours *colours) {
    uint32_t stated = in.left > ACT_BYTES ? (uint32_t)in.data[ACT_BYTES] << 8 | in.data[ACT_BYTES + 1] : 0;
    for (uint32_t i = 0; i < (stated && stated < ACT_ENTRIES ? stated : ACT_ENTRIES); i++)
        *BS_APPEND(*colours) = bs_take_be(&in, 3);
    return NULL;
}

static const char *from_riff(bs_reader in, bs_colours *colours) {
    bs_take(&in, 12);
    for (const uint8_t *name; (name = bs_take(&in, 4));) {
        uint32_t size = bs_take_le(&in, 4);
        if (memcmp(name, "data", 4) != 0) {
            bs_take(&in, size);
            bs_take(&in, size & 1);
            continue;
        }
        bs_take(&in, 2);
        for (uint32_t count = bs_take_le(&in, 2); count > 0 && !in.overrun; count--)
            *BS_APPEND(*colours) = bs_take_be(&in, 4) >> 8;
        break;
    }
    return in.overrun ? damaged : NULL;
}

// Each channel is from 0 to 1.
static uint32_t from_fractions(double red, double green, double blue) {
    const double channels[] = {red, green, blue};
    uint32_t rgb = 0;
    for (size_t i = 0; i < BS_COUNT(channels); i++)
        rgb = rgb << 8 | (uint32_t)lround(255 * fmax(0, fmin(channels[i], 1)));
    return rgb;
}

static uint32_t from_hsb(const double *hsb) {
    double rgb[3];
    for (int i = 0; i < 3; i++) {
        double sector = fmod(5 - 2 * i + 6 * hsb[0], 6);
        rgb[i] = hsb[2] * (1 - hsb[1] * fmax(0, fmin(fmin(sector, 4 - sector), 1)));
    }
    return from_fractions(rgb[0], rgb[1], rgb[2]);
}

static const char *from_aco(bs_reader in, bs_colours *colours) {
    enum { RGB, HSB, CMYK, GREY = 8 };
    uint32_t version = bs_take_be(&in, 2);
    for (uint32_t count = bs_take_be(&in, 2); count > 0; count--) {
        uint32_t model = bs_take_be(&in, 2), words[4];
        double at[4];
        for (int i = 0; i < 4; i++) {
            words[i] = bs_take_be(&in, 2);
            at[i] = words[i] / 65535.0;
        }
        bs_take(&in, version == 2 ? 2 * (size_t)bs_take_be(&in, 4) : 0);
        double grey = 1 - words[0] / 10000.0; // it counts ink
        if (model == RGB)
            *BS_APPEND(*colours) = (words[0] >> 8) << 16 | (words[1] >> 8) << 8 | words[2] >> 8;
        else if (model == HSB)
            *BS_APPEND(*colours) = from_hsb(at);
        else if (model == CMYK)
            *BS_APPEND(*colours) = from_fractions(at[0] * at[3], at[1] * at[3], at[2] * at[3]);
        else if (model == GREY)
            *BS_APPEND(*colours) = from_fractions(grey, grey, grey);
        else
            return not_rgb;
    }
    return NULL;
}

static const char *from_ase_swatch(bs_reader in, bs_colours *colours) {
    bs_take(&in, 2 * (size_t)bs_take_be(&in, 2));
    const uint8_t *model = bs_take(&in, 4);
    if (!model)
        return damaged;
    int count = memcmp(model, "RGB ", 4) == 0   ? 3
                : memcmp(model, "CMYK", 4) == 0 ? 4
                                                : memcmp(model, "Gray", 4) == 0;
    float at[4] = {0};
    for (int i = 0; i < count; i++) {
        uint32_t bits = bs_take_be(&in, 4);
        memcpy(&at[i], &bits, sizeof bits);
    }
    double light = 1.0 - at[3];
    *BS_APPEND(*colours) =
        count == 4   ? from_fractions((1.0 - at[0]) * light, (1.0 - at[1]) * light, (1.0 - at[2]) * light)
        : count == 3 ? from_fractions(at[0], at[1], at[2])
                     : from_fractions(at[0], at[0], at[0]);
    return in.overrun ? damaged : count ? NULL : not_rgb;
}

static const char *from_ase(bs_reader in, bs_colours *colours) {
    enum { SWATCH = 1 }; // other blocks begin and end groups
    const char *fault = NULL;
    bs_take(&in, 8);
    for (uint32_t blocks = bs_take_be(&in, 4); blocks > 0 && !fault && !in.overrun; blocks--) {
        uint32_t type = bs_take_be(&in, 2), size = bs_take_be(&in, 4);
        const uint8_t *block = bs_take(&in, size);
        if (block && type == SWATCH)
            fault = from_ase_swatch((bs_reader){.data = block, .left = size}, colours);
    }
    return in.overrun ? damaged : fault;
}

bool bs_decode_swatches(const char *path, const bs_buffer *file, bs_colours *colours,
                        bs_diagnostics *diagnostics) {
    bs_reader in = {.data = file->data, .left = file->size};
    const char *fault = is_riff(file)               ? from_riff(in, colours)
                        : has_mark(file, 0, "ASEF") ? from_ase(in, colours)
                        : is_aco(file)              ? from_aco(in, colours)
                                                    : from_act(in, colours);
    return !fault || bs_bad_input(diagnostics, "%s: the palette %s.", path, fault);
}
