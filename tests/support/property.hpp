// RapidCheck with a fixed seed, so that a run of the tests can be repeated.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <iostream>

namespace warpmate::testing {

/// Fails the current test, and prints the smallest case found, unless `property` holds each time.
template <typename Property>
void check_property(int cases, Property property) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, silent);
  if (result.template is<rc::detail::SuccessResult>()) return;
  rc::detail::printResultMessage(result, std::cerr);
  ADD_FAILURE() << "the property does not hold";
}

}  // namespace warpmate::testing
