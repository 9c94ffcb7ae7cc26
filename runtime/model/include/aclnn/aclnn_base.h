/* Programs for CANN include this for the arguments of aclnn functions. */
#pragma once

#include "aclnn/acl_meta.h"
