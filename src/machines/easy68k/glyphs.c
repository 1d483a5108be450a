#include "machines/easy68k/glyphs.h"

#include <ctype.h>

#define GRAVE "1021"
#define ACUTE "3021"
#define CIRCUMFLEX "112031"
#define TILDE "01103140"
#define DIAERESIS "11 31"
#define RING "2011 2031 21"
#define CARON "102130"

// clang-format off
// From the space on.
static const char *const ascii[] = {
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

// From $80 on. Windows draws nothing for the five codes that it leaves out.
static const struct {
    const char *path;
    char letter; // an ASCII one, in place of a path
    const char *accent;
} upper_half[0x80] = {
    {"41301001051646 0232 0434"}, {""}, {"252617"}, {"40302127 1808 1333"},
    {"151607 353627"}, {"06 26 46"}, {"2027 0242"}, {"2027 0242 0545"},
    {CIRCUMFLEX}, {"0001 3004 2526 4546"}, {.letter = 'S', .accent = CARON}, {"321436"},
    {"401001051646 2026 2343"}, {""}, {.letter = 'Z', .accent = CARON}, {""},
    {""}, {"302122"}, {"202112"}, {"100102 403132"},
    {"101102 404132"}, {"1333 1434 2225"}, {"1434"}, {"0444"},
    {TILDE}, {"0020 1012 2220314042"}, {.letter = 's', .accent = CARON}, {"123416"},
    {"231203051625 2225 2332434424 253646"}, {""}, {.letter = 'z', .accent = CARON}, {.letter = 'Y', .accent = DIAERESIS},
    {""}, {"22 2428"}, {"421203051646 2127"}, {"4130211506 0646 0333"},
    {"1232341412 01 41 05 45"}, {"002240 2226 0343 0545"}, {"2022 2527"}, {"4010011232433404 1203143445361707 1112"},
    {"10 30"}, {"103041463717060110 32121535"}, {"10303313123231 1535"}, {"220426 422446"},
    {"034345"}, {"1333"}, {"103041463717060110 151232331435"}, {"0040"},
    {"201122312020"}, {"2125 0343 0747"}, {"10303113 1333"}, {"10302131322313"},
    {ACUTE}, {"0208 05163645 4246"}, {"4010010213 2027 4047 1112"}, {"23"},
    {"262738 1838"}, {"112023 1333"}, {"1030331310 1535"}, {"022406 224426"},
    {"0002 3005 342545 4447"}, {"0002 3005 34442747"}, {"00101101 1202 3005 2545 4447"}, {"22 2425 160718384746"},
    {.letter = 'A', .accent = GRAVE}, {.letter = 'A', .accent = ACUTE}, {.letter = 'A', .accent = CIRCUMFLEX}, {.letter = 'A', .accent = TILDE},
    {.letter = 'A', .accent = DIAERESIS}, {.letter = 'A', .accent = RING}, {"06011040 2026 2646 0343"}, {"4130100105163645 262718"},
    {.letter = 'E', .accent = GRAVE}, {.letter = 'E', .accent = ACUTE}, {.letter = 'E', .accent = CIRCUMFLEX}, {.letter = 'E', .accent = DIAERESIS},
    {.letter = 'I', .accent = GRAVE}, {.letter = 'I', .accent = ACUTE}, {.letter = 'I', .accent = CIRCUMFLEX}, {.letter = 'I', .accent = DIAERESIS},
    {"10304145361610 0323"}, {.letter = 'N', .accent = TILDE}, {.letter = 'O', .accent = GRAVE}, {.letter = 'O', .accent = ACUTE},
    {.letter = 'O', .accent = CIRCUMFLEX}, {.letter = 'O', .accent = TILDE}, {.letter = 'O', .accent = DIAERESIS}, {"1234 3214"},
    {"103041453616050110 4006"}, {.letter = 'U', .accent = GRAVE}, {.letter = 'U', .accent = ACUTE}, {.letter = 'U', .accent = CIRCUMFLEX},
    {.letter = 'U', .accent = DIAERESIS}, {.letter = 'Y', .accent = ACUTE}, {"0006 013142433404"}, {"0601102031322344453626"},
    {.letter = 'a', .accent = GRAVE}, {.letter = 'a', .accent = ACUTE}, {.letter = 'a', .accent = CIRCUMFLEX}, {.letter = 'a', .accent = TILDE},
    {.letter = 'a', .accent = DIAERESIS}, {.letter = 'a', .accent = RING}, {"021223 2225 2332434404 05162536 3646"}, {"421203051646 262718"},
    {.letter = 'e', .accent = GRAVE}, {.letter = 'e', .accent = ACUTE}, {.letter = 'e', .accent = CIRCUMFLEX}, {.letter = 'e', .accent = DIAERESIS},
    {"122226 1636", .accent = GRAVE}, {"122226 1636", .accent = ACUTE}, {"122226 1636", .accent = CIRCUMFLEX}, {"122226 1636", .accent = DIAERESIS},
    {"1042453616050413 1343 1130"}, {.letter = 'n', .accent = TILDE}, {.letter = 'o', .accent = GRAVE}, {.letter = 'o', .accent = ACUTE},
    {.letter = 'o', .accent = CIRCUMFLEX}, {.letter = 'o', .accent = TILDE}, {.letter = 'o', .accent = DIAERESIS}, {"21 0343 25"},
    {"123243453616050312 4206"}, {.letter = 'u', .accent = GRAVE}, {.letter = 'u', .accent = ACUTE}, {.letter = 'u', .accent = CIRCUMFLEX},
    {.letter = 'u', .accent = DIAERESIS}, {.letter = 'y', .accent = ACUTE}, {"0008 023243453606"}, {.letter = 'y', .accent = DIAERESIS},
};
// clang-format on

bs_glyph bs_glyph_of(uint8_t character) {
    enum { DELETE = 0x7F };
    if (character < DELETE)
        return (bs_glyph){.path = character < ' ' ? "" : ascii[character - ' '], .accent = ""};
    if (character == DELETE)
        return (bs_glyph){.path = "2324", .accent = ""};
    char letter = upper_half[character - 0x80].letter;
    const char *accent = upper_half[character - 0x80].accent;
    return (bs_glyph){.path = letter ? ascii[letter - ' '] : upper_half[character - 0x80].path,
                      .accent = accent ? accent : "",
                      .is_tall = isupper((unsigned char)letter)};
}
