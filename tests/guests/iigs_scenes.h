// The orders in a script for iigs_scenes.c. Each is one of these and four numbers.
enum {
    END,
    BEGIN,
    RATE,
    CAMERA,
    TOWARD,
    PLACE,
    PLACE_BY_CALL,
    PLACE_BY_ASSEMBLY,
    COPY_CELL,
    PRINT,
    TINT,
    BLANK,
    PAUSE,
    SHOW
};
enum { ORDER_WORDS = 5 };
