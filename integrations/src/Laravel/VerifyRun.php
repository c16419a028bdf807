<?php

declare(strict_types=1);

namespace Scheduler\Integration\Laravel;

use Closure;
use Illuminate\Http\Request;
use Scheduler\VerificationException;
use Symfony\Component\HttpKernel\Exception\AccessDeniedHttpException;

/** Middleware that admits only the scheduler's requests. It reads no globals, so it suits Octane too. */
final class VerifyRun
{
    public function handle(Request $request, Closure $next): mixed
    {
        /** @var array<string, list<string|null>> $headers */
        $headers = $request->headers->all();
        try {
            $run = schedule_verify(
                $request->getRealMethod(),
                $request->getRequestUri(),
                $headers,
                (string) $request->getContent(),
            );
        } catch (VerificationException $refusal) {
            throw new AccessDeniedHttpException($refusal->getMessage(), $refusal);
        }
        $request->attributes->set('run', $run);
        return $next($request);
    }
}
