#include "support/options.h"

#include "base/text.h"

void parse_words(const char *words, bs_settings *settings, bs_strings *inputs) {
    char *copy = bs_format("%s", words), *rest = copy;
    for (char *word; (word = bs_next_word(&rest, " "));) {
        char *value = strchr(word, '=');
        if (value)
            *value++ = 0;
        if (strchr(word, '.'))
            bs_strings_add(inputs, "%s", word);
        else
            bs_settings_set(settings, word, value ? value : "");
    }
    free(copy);
}
