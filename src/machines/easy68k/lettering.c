#include "machines/easy68k/lettering.h"

#include <math.h>

enum { BOLD = 1, ITALIC = 2, UNDERLINE = 4, STRIKE = 8 };

// Strokes through points "xy", parted by spaces. Capitals span x 0 to 4 and y 0 to 6; tails reach y 8.
// clang-format off
static const char *const glyphs[] = {
    "", "2024 26", "1011 3031", "1016 3036 0242 0444", "4111021333443505 2026", "0001 4105 4546", "4602011020310405162644", "2021",
    "30212536", "10212516", "1135 3115 0343", "2125 0343", "252617", "0343", "2526", "4006",
    "103041453616050110 2323", "112026 1636", "01103041420506 0646", "01103041423323 334445361605", "3630030444", "4000023243453606", "30100105163645443303", "0040411516",
    "13020110304142331304051636454433", "16364541301001021343", "2223 2526", "2223 252617", "300336", "0242 0444", "104316", "011030412324 26",
    "46160501103041443423223242", "0602204246 0444", "06003041423303 3344453606", "4130100105163645", "00204244260600", "40000646 0333", "400006 0333", "41301001051646 464323",
    "0006 4046 0343", "1030 2026 1636", "4045361605", "0006 4041231303 234546", "000646", "0600234046", "0600 014540 4046", "103041453616050110",
    "06003041423303", "103041453616050110 2547", "06003041423303 234546", "413010010213334445361605", "0040 2026", "000516364540", "0004264440", "0006234640",
    "00014546 40410506", "000224 404224 2426", "004041050646", "30101737", "0046", "10303717", "022042", "0848",
    "1021", "12324346 4414051646", "00063645433202", "421203051646", "40461605031242", "04444332120305163636", "40302126 0242", "46160503124247381818",
    "0006 02324346", "122226 1636 20", "1232372818 30", "0006 422404 2446", "102026 1636", "06023243 4346 2225", "0602324346", "123243453616050312",
    "08023243453606", "48421203051646", "0206 04223242", "42120314344536 3606", "1015263646 0232", "0205164642", "0204264442", "020516253645 4542 2325",
    "0246 4206", "02051646 42473818", "02420646", "302122132425 2536", "2027", "102122332425 2516", "03123443",
};
// clang-format on

// Windows-1252's accented letters, without their accents.
static const char plain_letters[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

bs_lettering bs_choose_lettering(uint32_t colour, uint32_t font) {
    // A cell's width and height in ems, by face. Those with none are bitmaps, which only multiply.
    static const double cells[8][2] = {
        [2] = {0.6, 1}, [3] = {0.6, 1.14}, [4] = {0.6, 1}, [5] = {0.6, 1.18}, [6] = {0.55, 1.17}};
    uint32_t face = font >> 24 < 8 ? font >> 24 : 0;
    int points = font >> 16 & 0xFF ? (int)(font >> 16 & 0xFF) : 9, times = BS_MIN(BS_MAX(points / 9, 1), 8);
    bs_lettering chosen = {8 * BS_MIN(times, 5), (face == 7 ? 12 : 15) * times, 0, bs_canvas_colour(colour)};
    if (cells[face][0] > 0) {
        double em = round(points * 4 / 3.0);
        chosen.width = (int)fmax(round(em * cells[face][0]), 1);
        chosen.height = (int)fmax(round(em * cells[face][1]), 1);
    }
    for (int style = BOLD; style <= STRIKE; style *= 2)
        chosen.style = font & (uint32_t)style ? style : chosen.style;
    return chosen;
}

typedef struct {
    bs_canvas *canvas;
    const bs_lettering *font;
    int x, y, thick, thin;
} pen;

static void stroke(const pen *nib, const char *from, const char *to) {
    const bs_lettering *font = nib->font;
    double across = (font->width * 0.78 - nib->thick) / 4, down = (font->height * 0.6 - nib->thin) / 6;
    int x[2], y[2];
    for (int i = 0; i < 2; i++) {
        const char *point = i ? to : from;
        double lean = font->style == ITALIC ? ('4' - point[1]) * down / 5 : 0;
        x[i] = nib->x + (int)round(font->width / 8.0 + (point[0] - '0') * across + lean);
        y[i] = nib->y + (int)round(font->height / 5.0 + (point[1] - '0') * down);
    }
    int steps = BS_MAX(BS_MAX(abs(x[1] - x[0]), abs(y[1] - y[0])), 1);
    for (int step = 0; step <= steps; step++) {
        int left =
                (2 * (x[0] * (steps - step) + x[1] * step - nib->x * steps) + steps) / (2 * steps) + nib->x,
            top = (2 * (y[0] * (steps - step) + y[1] * step - nib->y * steps) + steps) / (2 * steps) + nib->y;
        bs_canvas_fill(nib->canvas, (bs_box){left, top, left + nib->thick - 1, top + nib->thin - 1},
                       font->colour);
    }
}

void bs_draw_letter(bs_canvas *canvas, const bs_lettering *font, int x, int y, uint8_t character) {
    bs_box cell = {x, y, x + font->width - 1, y + font->height - 1};
    if (x >= canvas->bitmap.width || y >= canvas->bitmap.height || cell.right < 0 || cell.bottom < 0)
        return;
    pen nib = {canvas,
               font,
               x,
               y,
               BS_MAX(font->width / (font->style == BOLD ? 4 : 6), 1),
               BS_MAX(font->height / 13, 1)};
    int code = character >= 0xC0 ? plain_letters[character - 0xC0] : character;
    bs_canvas_fill(canvas, cell, canvas->fill);
    const char *path = code < ' ' ? "" : code > '~' ? "2324" : glyphs[code - ' '];
    for (const char *from = path; *path; from = path, path += 2) {
        if (*path == ' ')
            from = ++path;
        stroke(&nib, from, path);
    }
    if (font->style >= UNDERLINE) {
        cell.top += font->height * (font->style == UNDERLINE ? 13 : 8) / 15;
        cell.bottom = cell.top + nib.thin - 1;
        bs_canvas_fill(canvas, cell, font->colour);
    }
}
