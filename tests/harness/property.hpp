// RapidCheck's header needs GoogleTest's before it. ctest sets the seed.
#pragma once

#include <gtest/gtest.h>
//
#include <rapidcheck/gtest.h>
