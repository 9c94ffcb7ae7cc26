// Every word that the catalog's `lanes`, `footprints` and `scratch` may use.
#pragma once

#include "adv/matrix_scratch_rules.h"
#include "adv/row_words.h"
#include "adv/scratch.h"
#include "copy/words.h"
#include "cube/words.h"
#include "instruction/footprint.h"
#include "instruction/lanes.h"
#include "vector/words.h"
