<?php

declare(strict_types=1);

use Illuminate\Database\Migrations\Migration;
use Illuminate\Support\Facades\DB;

return new class extends Migration {
    public function up(): void
    {
        DB::statement('CREATE TABLE failed_jobs
            (id INTEGER PRIMARY KEY, uuid UNIQUE, connection, queue, payload, exception, failed_at)');
        DB::statement('CREATE TABLE job_batches (id PRIMARY KEY, name, total_jobs INT, pending_jobs INT,
            failed_jobs INT, failed_job_ids, options, cancelled_at INT, created_at INT, finished_at INT)');
    }
};
