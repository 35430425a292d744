/* Writes random instructions from opcodes.def, so that a new row is fuzzed with no seed. */
#ifndef LOCKSTEP_TESTS_FUZZ_PTX_WRITER_H
#define LOCKSTEP_TESTS_FUZZ_PTX_WRITER_H

#include "ptx_text.h"

/* With its semicolon, and with operands from before a place in the text. It may be empty. One that
 * only computes cannot stop a launch. */
const char *writer_instruction(Text *text, size_t near, bool only_computes);
/* Another spelling of the same mnemonic, such as "ld.volatile.v2.u16" for "ld.global.f32". */
const char *writer_respell(Text *text, const char *spelling);
/* A word that could stand in place of this one. Neither has its dot. */
const char *writer_other_word(Text *text, const char *word);
const char *writer_special(Text *text);

#endif
