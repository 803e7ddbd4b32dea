import { workerData } from "node:worker_threads";
import { serve } from "./service.ts";

serve(workerData as MessagePort);
