export const TOPICS = ["review", "release", "release_failed", "regression", "summary"] as const;

export type Topic = (typeof TOPICS)[number];

export const TOPIC_TITLES: Record<Topic, string> = {
  review: "Repair awaiting review",
  release: "Release",
  release_failed: "Failed release",
  regression: "Regression",
  summary: "Weekly summary",
};

export function titleOfTopic(topic: string): string {
  return TOPIC_TITLES[topic as Topic] ?? "Test";
}
