// One process, so that one server and one browser serve every test.
import "./play.mjs";
import "./study.mjs";
import "./library.mjs";
import "./released.mjs";
import "./coach.mjs";
import "./access.mjs";
