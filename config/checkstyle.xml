<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job, and bug patterns are Error Prone's. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <!-- Names that users depend on: submitted code calls them, or a replay token contains them. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="vocabulary"/>
    <property name="files" value="module-0[24]-"/>
    <property name="message"
        value="'(thatTheDatabaseRefuses|markRemoved|raiseVersion|refusesTheSecondEdit|refusesAsAWhole)'"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="vocabulary"/>
    <property name="files" value="support.Refusal\.java"/>
    <property name="message" value="'Refusal'"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="PackageName"/>
    <!-- A valid name contains none of these words. CONTRIBUTING.md gives the standard terms.
         "Byte order mark" is itself a standard term. -->
    <module name="IllegalIdentifierName">
      <property name="id" value="vocabulary"/>
      <property name="format" value="(?x) ^(?! (MOST|LONGEST|FEWEST)_ | .*
          (?: ^ | _ | (?=[A-Z][a-z]) )
          (?i: folders? | places? | wanted | look(s|ed|ing)? | refus(e|es|ed|ing|als?) | answer(s|ed)?
            | (?&lt;!order|order_)(un)?mark(s|ed|ing)? | slips? | litter | mend(s|ed)? | troubles?
            | doubts? | rivals? | collid(e|es|ed|ing) | rais(e|es|ed|ing) | patience )
          (?: $ | _ | [0-9] | (?&lt;=[a-z])[A-Z] ) )"/>
      <message key="name.invalidPattern"
          value="Name ''{0}'' contains a nonstandard word. See ''Naming and style'' in CONTRIBUTING.md."/>
    </module>
    <module name="ModifierOrder"/>
    <module name="RedundantModifier"/>
    <module name="NeedBraces"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="UpperEll"/>
    <module name="MethodLength">
      <property name="max" value="60"/>
    </module>
  </module>
</module>
