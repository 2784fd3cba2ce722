package lockstep.checks;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Resolves a {@link BlackBoxEvaluation} parameter, for the step of its check. */
final class BlackBoxEvaluationResolver implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == BlackBoxEvaluation.class;
  }

  @Override
  public BlackBoxEvaluation resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return new BlackBoxEvaluation(
        context.getRequiredTestClass(),
        context.getRequiredTestMethod().getAnnotation(Check.class).step());
  }
}
