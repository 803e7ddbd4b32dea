import { serve } from "./service.ts";

addEventListener("message", ({ ports: [port] }) => serve(port), { once: true });
