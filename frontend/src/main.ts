import { mount } from "svelte";
import App from "./App.svelte";
import { locale } from "./text/language";
import "./theme.css";

document.documentElement.lang = locale;
mount(App, { target: document.getElementById("app")! });
