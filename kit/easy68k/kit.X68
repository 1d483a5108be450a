* All of the kit for assembly. INCLUDE it after your ORG and before your own code, since it has macros.
* You may include single files instead: each says which others it needs.
*
* Every routine keeps all the registers that it does not name as results.
* A colour is $BBGGRR. A box is four words: left, top, right and bottom, all of them inside it.
* SPDX-License-Identifier: 0BSD

        INCLUDE 'tasks.X68'
        INCLUDE 'frame.X68'
        INCLUDE 'heap.X68'
        INCLUDE 'pool.X68'
        INCLUDE 'motion.X68'
        INCLUDE 'collide.X68'
        INCLUDE 'random.X68'
        INCLUDE 'digits.X68'
        INCLUDE 'sound.X68'
        INCLUDE 'bmp.X68'
