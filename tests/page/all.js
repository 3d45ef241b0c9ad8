// The tests share one process, so that the browser starts once.

import "./views_test.js";
import "./sight_test.js";
import "./moves_test.js";
import "./regions_test.js";
import "./following_test.js";
