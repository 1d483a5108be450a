#include "targets/vectrex/code.h"

#include "targets/vectrex/pace.h"

#define FORMATTED(text)                                                                                      \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    char *text = bs_vformat(format, arguments); /* NOLINT(bugprone-macro-parentheses) */                     \
    va_end(arguments)

void bs_vx_op(vx_code *code, int cycles, int bytes, const char *format, ...) {
    FORMATTED(text);
    int operation = (int)strcspn(text, " ");
    const char *operand = text + operation + (text[operation] != 0);
    int length = (int)strcspn(operand, " ");
    if (operand[length])
        bs_buffer_printf(&code->text, "        %-7.*s %-19.*s ;%s\n", operation, text, length, operand,
                         operand + length);
    else
        bs_buffer_printf(&code->text, "        %-*.*s%s\n", length ? 8 : 0, operation, text, operand);
    code->clock += cycles;
    code->bytes += (size_t)bytes;
    free(text);
}

void bs_vx_label(vx_code *code, const char *format, ...) {
    FORMATTED(text);
    bs_buffer_printf(&code->text, "%s\n", text);
    free(text);
}

void bs_vx_remark(vx_code *code, const char *format, ...) {
    FORMATTED(text);
    for (const char *line = text; *line;) {
        int length = (int)strcspn(line, "\n");
        bs_buffer_printf(&code->text, "%s%.*s\n", length ? "; " : "", length, line);
        line += length + (line[length] != 0);
    }
    free(text);
}

void bs_vx_equate(vx_code *code, int value, const char *format, ...) {
    FORMATTED(text);
    bs_buffer_printf(&code->text, "%-23s equ     %d\n", text, value);
    free(text);
}

void bs_vx_pause(vx_code *code, int cycles) {
    enum { CALL = VX_JSR + VX_RTS, LONGEST_CALL = CALL + 2 * VX_SLED };
    static const struct {
        const char *text;
        int cycles, bytes;
    } idlers[] = {{"exg a,a", 8, 2},  {"tst 1,s", 7, 2}, {"tfr a,a", 6, 2},
                  {"cmpa 1,s", 5, 2}, {"brn *", 3, 2},   {"nop ", 2, 1}};
    for (int left = cycles == 1 ? 2 : cycles, taken; left > 0; left -= taken) {
        if (left >= CALL) {
            taken = left <= LONGEST_CALL ? left : BS_MIN(LONGEST_CALL, left - CALL);
            // LBSR takes a cycle more than JSR.
            bs_vx_op(code, taken, 3, "%sblit_wait-%d wait %d", (taken - CALL) % 2 ? "lbsr " : "jsr >",
                     (taken - CALL) / 2, taken);
            continue;
        }
        size_t i = 0;
        while (idlers[i].cycles > left || left - idlers[i].cycles == 1)
            i++;
        taken = idlers[i].cycles;
        bs_vx_op(code, taken, idlers[i].bytes, "%s wait %d", idlers[i].text, taken);
    }
}

const char *const bs_vx_register_names[VIA_REGISTERS] = {
    [VIA_ORB] = "mux",      [VIA_ORA] = "dac",    [VIA_DDRB] = "outputs",
    [VIA_T1_LOW] = "scale", [VIA_T1_HIGH] = "go", [VIA_SHIFT] = "shift",
    [VIA_ACR] = "mode",     [VIA_PCR] = "beam",   [VIA_IFR] = "flags"};

void bs_vx_store(vx_code *code, const char *operation, int cycles, int reg, int end, const char *why) {
    // No instruction waits a single cycle, but a long address does.
    int wait = end - cycles - code->clock, is_long = wait == 1;
    bs_vx_pause(code, wait - is_long);
    bs_vx_op(code, cycles + is_long, 2 + is_long, "%s %sblit_%s %s", operation, is_long ? ">blit_via+" : "<",
             bs_vx_register_names[reg], why);
}
