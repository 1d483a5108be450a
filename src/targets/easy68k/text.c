#include "targets/easy68k/text.h"

#include "base/file.h"
#include "base/text.h"

bool bs_easy_read_syntax(const bs_settings *settings, const char *output, bs_m68_syntax *syntax,
                         bs_diagnostics *diagnostics) {
    int choice = output && bs_equal_ignoring_case(bs_path_extension(output), ".s") ? M68_GNU : M68_MOTOROLA;
    bool good = bs_setting_choice(settings, "syntax", "easy68k|gnu", &choice, diagnostics);
    *syntax = (bs_m68_syntax)choice;
    return good;
}

void bs_easy_add_with_returns(const char *text, bs_buffer *out) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        bs_buffer_add(out, text, length);
        bs_buffer_add(out, "\r\n", 2);
        text += length + 1;
    }
}

void bs_easy_enter(bs_m68_draft *draft, const char *name, bool placed) {
    bs_m68_say(draft, "%s:", name);
    if (draft->for_c)
        bs_m68_say(draft, " movem.l d2-d4,-(sp)");
    if (draft->for_c && placed)
        bs_m68_say(draft, " movem.l 16(sp),d3/d4 ; x and y");
}

void bs_easy_leave(bs_m68_draft *draft) {
    bs_m68_say(draft, "%s rts", draft->for_c ? " movem.l (sp)+,d2-d4\n" : "");
}
