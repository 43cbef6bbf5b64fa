import { Crate } from "../support/crate.js";
import { expect, test } from "../support/fixtures.js";

const trees = (above = "") => `bt_runtime::behavior_tree! {
    pub tree Clerk(mail: &Signal) {
        forever {
            // The post.
${above}            subtree Listen(mail) "listen",
            wait_ticks(3) "read",
        }
    }

    pub tree Listen(mail: &Signal) { wait_for(mail) }
}
`;

test("a warning shows on its node, through a subtree, until it is allowed", async ({ editor }) => {
  await editor.open(new Crate({ "src/trees.rs": trees() }));
  await expect(editor.node("listen")).toHaveAccessibleName("listen, 1 warning");
  await expect(editor.tree("Clerk")).toHaveAccessibleName("Clerk, 1 warning");
  await editor.expectProblemsOn();
  await expect(editor.listed).toContainText([/wait_for\(mail\) in Listen ignores.*use fired.*missed_firings/]);

  await editor.listed.getByRole("button").click();
  await editor.button("Allow missed_firings here").click();
  await expect(editor.listed).toHaveCount(0);
  await expect(editor.field("Allowed warnings")).toHaveValue("missed_firings");
  await editor.save();
  expect(editor.crate.read()).toBe(trees("            #[allow(missed_firings)]\n"));
  await expect(editor.tree("Clerk")).toHaveAccessibleName("Clerk");

  await editor.field("Allowed warnings").fill("");
  await expect(editor.listed).toHaveCount(1);
  await editor.field("Allowed warnings").fill("missed_firing");
  await expect(editor.listed).toContainText(["did you mean missed_firings?"]);
});

test("an allowance keeps its reason", async ({ editor }) => {
  const reasoned = '            #[allow(missed_firings, reason = "late, (lost) mail")]\n';
  await editor.open(new Crate({ "src/trees.rs": trees(reasoned) }));
  await editor.select("listen");
  await expect(editor.field("Allowed warnings")).toHaveValue("missed_firings");
  await editor.field("Allowed warnings").fill("missed_firings, never_runs");
  await editor.save();
  expect(editor.crate.read()).toBe(trees(`${reasoned}            #[allow(never_runs)]\n`));
});
