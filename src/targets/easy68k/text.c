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

void bs_easy_enter(bs_m68_draft *draft, const char *label, bool placed) {
    bs_m68_say(draft, "%s", label);
    if (draft->for_c)
        bs_m68_say(draft, " movem.l d2-d4,-(sp)");
    if (draft->for_c && placed)
        bs_m68_say(draft, " movem.l 16(sp),d3/d4 ; x and y");
}

void bs_easy_leave(bs_m68_draft *draft) {
    bs_m68_say(draft, "%s rts", draft->for_c ? " movem.l (sp)+,d2-d4\n" : "");
}

void bs_easy_end_heading(bs_m68_draft *draft) {
    if (!draft->for_c)
        bs_m68_say(draft, "; A routine changes D0-D4, A0 and A1.");
    bs_m68_say(draft,
               "; The pen must be 1 wide and the drawing mode 4, as they are at first. The pen's and the\n"
               "; fill's colours are lost.\n ds.w 0");
}

const char *bs_easy_side_extension(const bs_settings *settings) {
    bs_m68_syntax syntax;
    bs_diagnostics ignored = {0}; // the compilation reports a bad one
    bs_easy_read_syntax(settings, bs_setting(settings, "output"), &syntax, &ignored);
    bs_diagnostics_free(&ignored);
    return syntax == M68_GNU ? ".h" : NULL;
}
