// The text tasks. Text goes to the canvas, and to the user's terminal if there is one.
#include "machines/easy68k/state.h"

#include <stdio.h>

enum { READ_TEXT = 2, READ_NUMBER = 4, READ_CHARACTER = 5, LONGEST_TEXT = 1 << 16, LETTER_EFFORT = 64 };

static bs_box whole(const bs_canvas *canvas) {
    return (bs_box){0, 0, canvas->bitmap.width - 1, canvas->bitmap.height - 1};
}

static void go_to(easy_machine *easy, int row, int column) {
    easy_console *console = &easy->console;
    int height = console->font.height, last = BS_MAX(easy->canvas.bitmap.height / height - 1, 0);
    if (row > last) {
        bs_canvas_scroll(&easy->canvas, whole(&easy->canvas), 0, -height);
        memmove(console->grid[0], console->grid[1], sizeof console->grid - EASY_COLUMNS);
        memset(console->grid[BS_MIN(last, EASY_ROWS - 1)], ' ', EASY_COLUMNS);
    }
    row = BS_MAX(BS_MIN(row, last), 0);
    console->y = row * height;
    console->row = BS_MIN(row, EASY_ROWS - 1);
    console->column = BS_MAX(BS_MIN(column, EASY_COLUMNS - 1), 0);
}

void bs_easy_clear_console(easy_machine *easy) {
    go_to(easy, 0, 0);
    bs_canvas_fill(&easy->canvas, whole(&easy->canvas), BS_OPAQUE);
    memset(easy->console.grid, ' ', sizeof easy->console.grid);
}

static void show_character(easy_machine *easy, uint8_t character) {
    easy_console *console = &easy->console;
    int row = console->row, column = console->column;
    easy->canvas.effort += LETTER_EFFORT;
    switch (character) {
    case '\b': go_to(easy, row, column - 1); break;
    case '\t': go_to(easy, row, column + 5); break;
    case '\n': go_to(easy, row + 1, column); break;
    case '\v': go_to(easy, row + 4, column); break;
    case '\f': bs_easy_clear_console(easy); break;
    case '\r': go_to(easy, row, 0); break;
    default:
        if (character < ' ')
            break;
        bs_draw_letter(&easy->canvas, &console->font, column * console->font.width, console->y, character);
        console->grid[row][column] = character;
        go_to(easy, row, column + 1);
    }
}

// The terminal gets one line end for CR LF or LF CR, and none of the controls that Sim68K ignores.
static void send_character(easy_machine *easy, uint8_t character) {
    const bs_terminal *terminal = &easy->machine.terminal;
    easy_console *console = &easy->console;
    if (!terminal->put || (character < ' ' && (!character || !strchr("\a\b\t\n\r", character))))
        return;
    if (console->owes_return && character != '\n' && character != '\r')
        terminal->put(terminal->context, '\r');
    console->owes_return = character == '\r' && console->line_is_begun;
    if (character != '\r') {
        terminal->put(terminal->context, character);
        console->line_is_begun = character != '\n';
    }
}

static void print(easy_machine *easy, const char *text) {
    for (; *text; text++) {
        show_character(easy, (uint8_t)*text);
        send_character(easy, (uint8_t)*text);
    }
}

static void print_from_memory(easy_machine *easy, size_t longest, const char *ending) {
    char *text = bs_easy_text(easy, 1, longest);
    print(easy, text);
    print(easy, ending);
    free(text);
}

static void print_decimal(easy_machine *easy, int width) {
    char digits[160];
    snprintf(digits, sizeof digits, "%*d", width, (int32_t)easy->cpu->r[1]);
    print(easy, digits);
}

static void print_in_base(easy_machine *easy, uint32_t value, uint32_t base) {
    char digits[33] = {0}, *first = digits + 32;
    if (base < 2 || base > 36)
        return;
    do
        *--first = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[value % base];
    while (value /= base);
    print(easy, first);
}

// ---- Reading ----

// Whether a character waits. The terminal's line ends become the Enter key.
static bool has_character(easy_machine *easy, bool needed) {
    const bs_terminal *terminal = &easy->machine.terminal;
    easy_input *input = &easy->input;
    input->polls++;
    for (int byte;
         !input->typed_count && terminal->get && (byte = terminal->get(terminal->context, needed)) >= 0;) {
        if (byte != '\n' || !easy->console.after_return)
            input->typed[input->typed_count++] = (uint8_t)(byte == '\n' ? '\r' : byte);
        easy->console.after_return = byte == '\r';
    }
    return input->typed_count;
}

static void finish_line(easy_machine *easy) {
    easy_console *console = &easy->console;
    uint32_t *r = easy->cpu->r;
    console->line[console->length] = 0;
    r[1] = (uint32_t)(console->reading == READ_NUMBER ? strtoll(console->line, NULL, 10) : console->length);
    for (int i = 0; i <= console->length && console->reading == READ_TEXT; i++)
        bs_m68_poke(easy->cpu, r[M68_A0 + 1] + (uint32_t)i, (uint8_t)console->line[i], 1);
    if (console->reading == READ_TEXT)
        bs_note_access(&easy->machine, r[M68_A0 + 1] & M68_ADDRESS_MASK, console->length + 1, true);
    go_to(easy, console->row + 1, 0);
    console->reading = 0;
    console->length = 0;
}

static void take_character(easy_machine *easy, uint8_t character) {
    easy_console *console = &easy->console;
    if (console->reading == READ_CHARACTER) {
        bs_easy_result(easy, 1, character, 1);
        if (!console->no_echo)
            show_character(easy, character);
        if (!console->no_echo && character == '\r' && !console->no_line_feed)
            show_character(easy, '\n');
        console->reading = 0;
    } else if (character == '\r') {
        finish_line(easy);
    } else if (character == '\b' && console->length) {
        console->length--;
        for (const char *rubbing = "\b \b"; *rubbing; rubbing++)
            show_character(easy, (uint8_t)*rubbing);
    } else if (character != '\b' && console->length < EASY_LONGEST_LINE) {
        console->line[console->length++] = (char)character;
        show_character(easy, console->no_echo || character < ' ' ? ' ' : character);
    }
}

void bs_easy_go_on_reading(easy_machine *easy) {
    easy_input *input = &easy->input;
    while (easy->console.reading && has_character(easy, true)) {
        uint8_t character = input->typed[0];
        memmove(input->typed, input->typed + 1, --input->typed_count);
        take_character(easy, character);
    }
    // The last line of a file need not end.
    if (easy->console.length && easy->machine.terminal.get)
        finish_line(easy);
}

static void begin_reading(easy_machine *easy, int task) {
    easy->console.reading = task;
    easy->cpu->deadline = 0;
    bs_easy_go_on_reading(easy);
}

// It is in the window alone, so the row is copied afresh for the next frame.
void bs_easy_draw_prompt(easy_machine *easy) {
    const easy_console *console = &easy->console;
    bs_canvas window = {easy->machine.screen};
    int x = console->column * console->font.width, y = console->y + console->font.height - 2;
    if (!console->reading || console->no_prompt || easy->double_buffered || y < 0 ||
        y >= window.bitmap.height)
        return;
    bs_canvas_fill(&window, (bs_box){x, y, x + console->font.width - 1, y}, console->font.colour);
    easy->canvas.dirty = (bs_box){0, y, window.bitmap.width - 1, y};
}

// ---- The grid ----

static void move_cursor(easy_machine *easy, uint16_t place) {
    if (place == 0xFF00)
        bs_easy_clear_console(easy);
    else if (place == 0x00FF)
        bs_easy_result(easy, 1, (uint32_t)(easy->console.column << 8 | easy->console.row), 2);
    else
        go_to(easy, (int8_t)place, (int8_t)(place >> 8));
}

static void scroll_cells(easy_machine *easy, const uint32_t *d) {
    easy_console *console = &easy->console;
    int top = (int)(d[1] >> 16), left = (uint16_t)d[1], height = (int)(d[2] >> 16), width = (uint16_t)d[2];
    int way = (uint16_t)d[3], dx = (way == 3) - (way == 2), dy = (way == 1) - (way == 0);
    if (top + height >= EASY_ROWS || left + width >= EASY_COLUMNS || !width || !height || way > 3)
        return;
    for (int i = 0; i < width * height; i++) {
        int cell = dx + dy > 0 ? width * height - 1 - i : i, x = cell % width - dx, y = cell / width - dy;
        console->grid[top + y + dy][left + x + dx] =
            x >= 0 && y >= 0 && x < width && y < height ? console->grid[top + y][left + x] : ' ';
    }
    int across = console->font.width, down = console->font.height;
    bs_canvas_scroll(
        &easy->canvas,
        (bs_box){left * across, top * down, (left + width) * across - 1, (top + height) * down - 1},
        dx * across, dy * down);
}

static void write_at(easy_machine *easy, int x, int y) {
    char *text = bs_easy_text(easy, 1, LONGEST_TEXT);
    for (int i = 0; text[i]; i++, easy->canvas.effort += LETTER_EFFORT)
        bs_draw_letter(&easy->canvas, &easy->console.font, x + i * easy->console.font.width, y,
                       (uint8_t)text[i]);
    free(text);
}

bool bs_easy_console_task(easy_machine *easy, int task) {
    easy_console *console = &easy->console;
    const uint32_t *d = easy->cpu->r;
    uint8_t byte = (uint8_t)d[1];
    switch (task) {
    case 0:
    case 1: print_from_memory(easy, BS_MIN((uint16_t)d[1], 255u), task ? "" : "\r\n"); break;
    case READ_TEXT:
    case READ_NUMBER:
    case READ_CHARACTER: begin_reading(easy, task); break;
    case 3: print_decimal(easy, 0); break;
    case 6: print(easy, (char[]){(char)byte, 0}); break;
    case 7: bs_easy_result(easy, 1, has_character(easy, false), 1); break;
    case 11: move_cursor(easy, (uint16_t)d[1]); break;
    case 12: console->no_echo = !byte; break;
    case 13:
    case 14: print_from_memory(easy, LONGEST_TEXT, task == 13 ? "\r\n" : ""); break;
    case 15: print_in_base(easy, d[1], (uint8_t)d[2]); break;
    case 16:
        if (byte < 4)
            *(byte < 2 ? &console->no_prompt : &console->no_line_feed) = !(byte & 1);
        break;
    case 17:
        print_from_memory(easy, LONGEST_TEXT, "");
        print_decimal(easy, 0);
        break;
    case 18:
        print_from_memory(easy, LONGEST_TEXT, "");
        begin_reading(easy, READ_NUMBER);
        break;
    case 20: print_decimal(easy, (int8_t)d[2]); break;
    case 21:
        console->font = bs_choose_lettering(d[1], d[2]);
        go_to(easy, console->row, console->column);
        break;
    case 22:
        bs_easy_result(
            easy, 1,
            console->grid[BS_MIN(d[1] >> 16, EASY_ROWS - 1u)][BS_MIN(d[1] & 0xFFFF, EASY_COLUMNS - 1u)], 1);
        break;
    case 25: scroll_cells(easy, d); break;
    case EASY_TEXT_AT: write_at(easy, (int16_t)d[1], (int16_t)d[2]); break;
    default: return false;
    }
    return true;
}
