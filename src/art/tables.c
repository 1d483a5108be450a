#include "art/tables.h"

void bs_tables_free(bs_tables *tables) {
    BS_EACH(bs_constant, constant, tables->constants) {
        free(constant->name);
        free(constant->note);
    }
    BS_EACH(bs_table, table, tables->tables) {
        free(table->name);
        free(table->note);
        free(table->values.at);
    }
    free(tables->constants.at);
    free(tables->tables.at);
    *tables = (bs_tables){0};
}
