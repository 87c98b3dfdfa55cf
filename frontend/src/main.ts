import { mount } from "svelte";
import App from "./App.svelte";
import { locale } from "./text/language";
import "./theme.css";
import { guardDoubleClicks } from "./ui/double-clicks";

document.documentElement.lang = locale;
guardDoubleClicks();
mount(App, { target: document.getElementById("app")! });
