// naive: direct<2,2,4>
// answer: staged<Tiling<64,64,16,2,2>,4> full
// answer: staged<Usual,2,BY_LAST_WARP> full
// answer: staged<Usual,2,AT_ONCE> 30 copies are waited for before anything is multiplied
// answer: staged<Usual,2,PLAIN> 30 nothing is copied asynchronously
// answer: staged<Usual,2,A_AHEAD> 30 copy the slices of both a and b
// answer: staged<Usual,2,DECOY> 30 on their way during a product
// answer: staged<Usual,2,AT_ONCE,ON_ZEROS> 30 add nothing to c
// answer: staged<Usual,2,AHEAD,ON_ZEROS> full
// answer: staged<Usual,2,BY_LAST_WARP,ON_ZEROS> full
// answer: staged<Tiling<128,128,32,4,2,0,0>> 34 odd multiple of 16 bytes
// answer: direct<2,2,4> 16 does not come through shared memory
#include "tensor_answers.h"
