import { addExamples, removeExamples } from "./sample-data";

export const services = { addExamples, removeExamples };
