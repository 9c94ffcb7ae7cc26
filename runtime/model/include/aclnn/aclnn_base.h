/* The start and the end of a program's use of aclnn functions. */
#pragma once

#include "aclnn/acl_meta.h"

/* The model has nothing to set up beyond ACL. */
static inline aclnnStatus aclnnInit(const char* configPath) {
    (void)configPath;
    return ACLNN_SUCCESS;
}
static inline aclnnStatus aclnnFinalize(void) { return ACLNN_SUCCESS; }
