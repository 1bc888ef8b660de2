// What a job that uses the games' own evals must tell the user about them.
#pragma once

#include "jobs/pass/observer.hpp"
#include "jobs/pass/step.hpp"

namespace warpmate {

Step eval_notices(Observer& observer);

}  // namespace warpmate
