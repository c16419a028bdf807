<?php

declare(strict_types=1);

function describe_function(ReflectionFunctionAbstract $function): string
{
    $parameters = array_map(static function (ReflectionParameter $parameter): string {
        // PHP 8.1 has no such attribute.
        $sensitive = PHP_VERSION_ID >= 80200 && $parameter->getAttributes(SensitiveParameter::class) !== [];
        return ($sensitive ? 'sensitive ' : '') . $parameter->getType() . ($parameter->isVariadic() ? ' ...$' : ' $')
            . $parameter->name
            . ($parameter->isDefaultValueAvailable() ? ' = ' . serialize($parameter->getDefaultValue()) : '');
    }, $function->getParameters());
    return "$function->name(" . implode(', ', $parameters) . "): {$function->getReturnType()}";
}

/** @return iterable<string> */
function describe_class(ReflectionClass $class): iterable
{
    $modifiers = static fn (object $member) => implode(' ', Reflection::getModifierNames($member->getModifiers()));
    $bases = [get_parent_class($class->name), ...$class->getInterfaceNames()];
    sort($bases);
    yield "$class->name {$modifiers($class)} " . ($class->isInterface() ? 'interface ' : '') . implode(' ', $bases);
    foreach ($class->isEnum() ? $class->name::cases() : [] as $index => $case) {
        yield "$class->name case $index $case->name = $case->value";
    }
    foreach ($class->getProperties(ReflectionProperty::IS_PUBLIC) as $index => $property) {
        yield "$class->name property $index {$modifiers($property)} {$property->getType()} $property->name";
    }
    foreach ($class->getMethods() as $method) {
        yield "$class->name method {$modifiers($method)} " . describe_function($method);
    }
}

/** Prints what Reflection knows of the API. */
function describe_api(): void
{
    $lines = [];
    foreach (preg_grep('/^schedule_/', array_merge(...array_values(get_defined_functions()))) as $name) {
        $lines[] = describe_function(new ReflectionFunction($name));
    }
    foreach (preg_grep('/^Scheduler\\\\/', [...get_declared_classes(), ...get_declared_interfaces()]) as $name) {
        array_push($lines, ...describe_class(new ReflectionClass($name)));
    }
    echo implode("\n", $lines);
}
