package course.jpa;

import static course.jpa.FormActions.createCommandAction;
import static course.jpa.FormActions.createPage;
import static course.jpa.FormActions.createViewAction;
import static course.jpa.FormActions.redirectAsSaved;
import static course.jpa.FormActions.requireAccepted;

import jakarta.persistence.EntityManager;
import java.util.List;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;

/** The offices (exercise 6.1) and the budgets (6.6 and 6.7). */
final class ResourceController {
  private static final String PATH = "/resources";
  private static final int AMOUNT = 100;

  private final EntityManager entityManager;
  private final OfficeEditor officeEditor;
  private final BudgetTransfers transfers;
  private final BudgetSpending spending;

  ResourceController(JpaApplication application) {
    entityManager = application.getBean(EntityManager.class);
    officeEditor = application.getBean(OfficeEditor.class);
    transfers = application.getBean(BudgetTransfers.class);
    spending = application.getBean(BudgetSpending.class);
  }

  void addRoutes(Routes routes) {
    routes.get(PATH, createViewAction(query -> renderResources()));
    routes.post("/add-desk", createCommandAction(this::addDesk));
    routes.post("/spend", createCommandAction(this::spendAmount));
    routes.post("/transfer", createCommandAction(this::transferAmount));
  }

  private Page renderResources() {
    Table offices = new Table("Office", "Desks");
    for (Office office :
        entityManager
            .createQuery("select o from Office o order by o.id", Office.class)
            .getResultList()) {
      offices.row(
          office.getPhone(),
          office.getDeskCount(),
          new PostForm("/add-desk").hidden("id", office.getId()).button("Add a desk"));
    }
    List<Budget> budgets =
        entityManager
            .createQuery("select b from Budget b order by b.id", Budget.class)
            .getResultList();
    Table table = new Table("Budget", "Balance");
    for (int index = 0; index < budgets.size(); index++) {
      Budget budget = budgets.get(index);
      Budget next = budgets.get((index + 1) % budgets.size());
      table.row(
          budget.getPurpose(),
          budget.getBalance(),
          new PostForm("/spend").hidden("id", budget.getId()).button("Spend " + AMOUNT),
          new PostForm("/transfer")
              .hidden("id", budget.getId())
              .hidden("toId", next.getId())
              .button("Move " + AMOUNT + " to " + next.getPurpose()));
    }
    return createPage("Resources").add(offices).add(table);
  }

  private Redirect addDesk(Form form) {
    boolean isSaved =
        officeEditor.edit(
            form.number("id"), office -> office.setDeskCount(office.getDeskCount() + 1));
    return Redirect.to(PATH)
        .with(
            isSaved
                ? Notice.saved("The desk is added.")
                : Notice.conflict("Someone else changed the office first."));
  }

  private Redirect spendAmount(Form form) {
    requireAccepted(
        spending.spend(form.number("id"), AMOUNT), "The budget has less than " + AMOUNT + ".");
    return redirectAsSaved(PATH, "The invoice is paid.");
  }

  private Redirect transferAmount(Form form) {
    long fromId = form.number("id");
    long toId = form.number("toId");
    if (fromId == toId) {
      throw Refusal.badField("toId", "must differ from id");
    }
    requireAccepted(
        transfers.transfer(fromId, toId, AMOUNT), "The budget has less than " + AMOUNT + ".");
    return redirectAsSaved(PATH, "The money is moved.");
  }
}
