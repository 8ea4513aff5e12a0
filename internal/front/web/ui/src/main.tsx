import { render } from "preact";
import { App } from "./app";
import "./style/base.css";
import "./style/controls.css";
import "./style/layout.css";
import "./style/board.css";
import "./style/moves.css";
import "./style/play.css";
import "./style/study.css";

const root = document.getElementById("app");
if (root) render(<App />, root);
