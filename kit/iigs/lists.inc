; The display lists and text queues, which list.s fills and frame.s draws.
; SPDX-License-Identifier: 0BSD
;
; There is one screen, so pictures are erased and redrawn only where the beam has just been. A picture
; joins one of three bands by its centre:
;   upper    wholly above row 97    erased and drawn once the beam has passed row 131
;   middle   may touch either       erased with the upper band, and drawn with the lower
;   lower    wholly below row 96    erased and drawn once the beam has left the screen
; So nothing is erased after a neighbour that it overlaps was drawn, and no sorting is needed.

MIDDLE_BAND     = 97 - TALLEST_REACH    ; the first centre row of each
LOWER_BAND      = 97 + TALLEST_REACH
UPPER_CLEAR     = 132                   ; the beam is past the middle band here

; An entry's three fields are the operands of instructions, so a list walks itself: see entry_template.
; A picture that wraps takes two entries.
ENTRY_ADDRESS   = 1             ; on the screen
ENTRY_ROW       = 4             ; needed only if it is clipped
ENTRY_PICTURE   = 11            ; in the picture table
ENTRY_BYTES     = 14
LIST_ENTRIES    = 64
LIST_BYTES      = ENTRY_BYTES * (LIST_ENTRIES + 1)
SET_BYTES       = 3 * LIST_BYTES        ; two sets take turns: one on the screen, one being filled

; A record: the printer's entry, the screen address, then text up to a 0. A printer of 0 ends the queue.
QUEUE_BYTES     = KIT_QUEUE_BYTES

BANK_1          = $010000

        .globalzp list_ends, list_limits, queue_ends
        .global lists: far, queues: far
